import { compose, heightOf, mapBox, widthOf, type Box, type Matrix } from "./geometry.ts";
import type { Pdfium } from "./pdfium.ts";

/** A `rule` is a thin straight line, a `block` a rectangle, and a `picture` an image, a curve or a slanted line. */
export interface Drawing {
  kind: "rule" | "block" | "picture";
  box: Box;
}

const [TEXT, PATH, FORM] = [1, 2, 5];
const MAX_DEPTH = 16;

/** Everything on a page but its text, inside nested forms too. */
export function readDrawings(pdfium: Pdfium, page: number, toShown: Matrix): Drawing[] {
  const { call, out, results } = pdfium;
  const float = (index: number): number => results().getFloat32(index * 4, true);
  const drawings: Drawing[] = [];
  const visit = (object: number, matrix: Matrix, depth: number): void => {
    const type = call.FPDFPageObj_GetType(object);
    if (type === FORM && depth < MAX_DEPTH) {
      call.FPDFPageObj_GetMatrix(object, out);
      const inner = compose([float(0), float(1), float(2), float(3), float(4), float(5)], matrix);
      for (let i = 0, count = call.FPDFFormObj_CountObjects(object); i < count; i++) {
        visit(call.FPDFFormObj_GetObject(object, i), inner, depth + 1);
      }
    } else if (type !== TEXT && call.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12)) {
      const box = mapBox(matrix, float(0), float(1), float(2), float(3));
      const thin = Math.min(widthOf(box), heightOf(box)) < 4;
      drawings.push({ box, kind: thin ? "rule" : type === PATH && isSquare(pdfium, object) ? "block" : "picture" });
    }
  };
  for (let i = 0, count = call.FPDFPage_CountObjects(page); i < count; i++)
    visit(call.FPDFPage_GetObject(page, i), toShown, 0);
  return drawings;
}

/** Whether a path is short and runs only across and down. */
function isSquare({ call, out, results }: Pdfium, path: number): boolean {
  const count = call.FPDFPath_CountSegments(path);
  if (count > 6) return false;
  const points = Array.from({ length: count }, (_, index) => {
    call.FPDFPathSegment_GetPoint(call.FPDFPath_GetPathSegment(path, index), out, out + 4);
    return { x: results().getFloat32(0, true), y: results().getFloat32(4, true) };
  });
  return points.every(({ x, y }, index) => {
    const before = points[index - 1] ?? { x, y };
    return Math.min(Math.abs(x - before.x), Math.abs(y - before.y)) < 0.01;
  });
}
