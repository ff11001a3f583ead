import { customType } from "drizzle-orm/sqlite-core";
import { parseJson } from "../../fields/values.ts";

/** A JSON text column that keeps exact numbers. */
export const json = <T>() =>
  customType<{ data: T; driverData: string }>({
    dataType: () => "text",
    toDriver: (value) => JSON.stringify(value),
    fromDriver: (text) => parseJson<T>(text),
  })();
