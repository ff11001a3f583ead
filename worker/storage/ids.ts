/** A random id of 80 bits, safe in URLs and keys, that says what it names: `run_3f9a…`. */
export const newId = (kind: string): string => `${kind}_${randomHex(10)}`;

export const randomHex = (bytes: number): string => crypto.getRandomValues(new Uint8Array(bytes)).toHex();

export const sha256 = async (data: string | Uint8Array): Promise<string> =>
  new Uint8Array(
    await crypto.subtle.digest("SHA-256", typeof data === "string" ? new TextEncoder().encode(data) : data),
  ).toHex();
