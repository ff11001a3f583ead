import { PDFiumModule } from "@hyzyla/pdfium";
import wasm from "@hyzyla/pdfium/pdfium.wasm";

/** PDFium's heap holds the file and one page's work. Past this it stops, rather than take its isolate down. */
const MAX_HEAP_BYTES = 80 * 2 ** 20;

type Call =
  | "malloc"
  | "free"
  | `FPDF_${"InitLibrary" | "LoadMemDocument" | "CloseDocument" | "GetLastError" | "GetPageCount" | "LoadPage" | "ClosePage"}`
  | `FPDF_${"GetPageWidthF" | "GetPageHeightF" | "PageToDevice" | "RenderPageBitmap"}`
  | `FPDFBitmap_${"CreateEx" | "FillRect" | "Destroy"}`
  | `FPDFText_${"LoadPage" | "ClosePage" | "CountChars" | "GetUnicode" | "GetCharBox" | "IsHyphen" | "HasUnicodeMapError"}`
  | `FPDF${"Page" | "FormObj"}_${"CountObjects" | "GetObject"}`
  | `FPDFPageObj_${"GetType" | "GetBounds" | "GetMatrix"}`
  | `FPDFPath_${"CountSegments" | "GetPathSegment"}`
  | "FPDFPathSegment_GetPoint";

/** PDFium's C functions, whose arguments and results are all numbers or addresses. The package wraps too few of them. */
export type Calls = Record<Call, (...args: number[]) => number> & { memory: WebAssembly.Memory };

export interface Pdfium {
  call: Calls;
  /** The address of 64 bytes for what a call writes through pointers. */
  out: number;
  /** Views of the heap, which the next call may detach. */
  bytes(address: number, length: number): Uint8Array;
  results(): DataView;
}

/** A heap never shrinks, so each document gets an instance of its own, which is collected with it. */
export async function startPdfium(): Promise<Pdfium> {
  const module = await PDFiumModule({
    instantiateWasm(imports, done) {
      const grow = imports.env?.emscripten_resize_heap as (bytes: number) => boolean;
      const emscripten_resize_heap = (bytes: number): boolean => {
        if (bytes >>> 0 > MAX_HEAP_BYTES)
          throw new Error("This PDF needs more memory than a run has: save it with smaller images, or in parts.");
        return grow(bytes);
      };
      done(new WebAssembly.Instance(wasm, { ...imports, env: { ...imports.env, emscripten_resize_heap } }));
    },
  });
  const call = module.wasmExports as Calls;
  call.FPDF_InitLibrary();
  const out = call.malloc(64);
  let view = new DataView(call.memory.buffer, out, 64);
  return {
    call,
    out,
    bytes: (address, length) => new Uint8Array(call.memory.buffer, address, length),
    results: () => (view.buffer === call.memory.buffer ? view : (view = new DataView(call.memory.buffer, out, 64))),
  };
}
