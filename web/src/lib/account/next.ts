/** Where `?next=` asks to go, if that is on this site. */
export function nextIn({ href, origin }: { href: string; origin: string }): string {
  const next = URL.parse(new URL(href).searchParams.get("next") ?? "/", origin);
  return next?.origin === origin && /^https?:$/.test(next.protocol) ? next.href : `${origin}/`;
}

export const signInPath = (next: string): string => `/sign-in?${new URLSearchParams({ next })}`;
