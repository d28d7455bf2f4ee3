/** Asks the review server. Fails with a message for the user. */
export async function ask(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server does not answer. Start pulsift review again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}
