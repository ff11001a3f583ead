async function cipherKey(env: Env): Promise<CryptoKey> {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(env.ENCRYPTION_KEY));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

const cipher = (iv: Uint8Array, workspace: string) => ({
  name: "AES-GCM",
  iv,
  additionalData: new TextEncoder().encode(workspace),
});

/** Encrypts a secret for storage (T2). It opens only for the same workspace. */
export async function seal(env: Env, workspace: string, secret: string): Promise<string> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const sealed = await crypto.subtle.encrypt(
    cipher(iv, workspace),
    await cipherKey(env),
    new TextEncoder().encode(secret),
  );
  return `${iv.toBase64()}.${new Uint8Array(sealed).toBase64()}`;
}

export async function unseal(env: Env, workspace: string, stored: string): Promise<string> {
  const [iv = "", sealed = ""] = stored.split(".");
  const secret = await crypto.subtle.decrypt(
    cipher(Uint8Array.fromBase64(iv), workspace),
    await cipherKey(env),
    Uint8Array.fromBase64(sealed),
  );
  return new TextDecoder().decode(secret);
}
