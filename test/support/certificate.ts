import { writeFileSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import { generate } from "selfsigned";

const [DNS_NAME, IP_ADDRESS] = [2, 7];

/** Writes a self-signed certificate for these host names or addresses, and its key. Returns their paths. */
export async function writeCertificate(folder, hosts) {
  const altNames = hosts.map((host) => (isIP(host) ? { type: IP_ADDRESS, ip: host } : { type: DNS_NAME, value: host }));
  const extensions = [
    { name: "basicConstraints", cA: true },
    { name: "subjectAltName", altNames },
  ];
  const options = { keyType: "ec", algorithm: "sha256", extensions };
  const made = await generate([{ name: "commonName", value: "pulsift test" }], options);
  const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  writeFileSync(cert, made.cert);
  writeFileSync(key, made.private);
  return { cert, key };
}
