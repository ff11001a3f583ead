/** A Worker cannot compile WebAssembly from bytes, so the bundler supplies the module. It goes by the name's ending. */
export { default } from "../../../node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm";
