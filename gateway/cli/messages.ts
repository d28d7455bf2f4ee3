/** Text from a file's name or content, made harmless for a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

/** "1 beam", "2 beams". */
export const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Prints each notice on standard error. */
export function tell(...notices: string[]): void {
  for (const notice of notices) process.stderr.write(`${printable(notice)}\n`);
}
