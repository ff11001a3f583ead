#!/usr/bin/env node
import { existsSync } from "node:fs";
import { runOnOwnNode } from "./runtime.mjs";

const source = new URL("main.ts", import.meta.url);
runOnOwnNode(existsSync(source) ? source : new URL("../.build/cli.js", import.meta.url));
