import { encode } from "fast-png";
import { heightOf, widthOf, type Box } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

/** Enough for a vision model to read small print, and within the size that providers take. */
const LONG_SIDE = 1400;
const MAX_SCALE = 2.5;

const THREE_BYTES = 2;
const RGB_ORDER = 0x10;
const WITH_ANNOTATIONS = 0x01;
const SMALL_IMAGE_CACHE = 0x200;

/** A part of a page as a PNG. */
export function render({ call, bytes }: Pdfium, page: number, whole: Box, part: Box): Uint8Array {
  const scale = Math.min(MAX_SCALE, LONG_SIDE / Math.max(widthOf(part), heightOf(part)));
  const pixels = (points: number): number => Math.round(points * scale);
  // Rows must begin on a multiple of four bytes.
  const width = Math.max(1, Math.ceil(pixels(widthOf(part)) / 4)) * 4;
  const height = Math.max(1, pixels(heightOf(part)));
  const address = call.malloc(width * height * 3);
  const bitmap = call.FPDFBitmap_CreateEx(width, height, THREE_BYTES, address, width * 3);
  call.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  const flags = RGB_ORDER | WITH_ANNOTATIONS | SMALL_IMAGE_CACHE;
  call.FPDF_RenderPageBitmap(
    bitmap,
    page,
    -pixels(part.left),
    -pixels(part.top),
    pixels(whole.right),
    pixels(whole.bottom),
    0,
    flags,
  );
  const png = encode({ width, height, channels: 3, data: bytes(address, width * height * 3) });
  call.FPDFBitmap_Destroy(bitmap);
  call.free(address);
  return png;
}
