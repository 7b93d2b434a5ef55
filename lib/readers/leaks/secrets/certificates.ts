import type { Reader } from "../../../model/reader.js";

const CERTIFICATE = /-----BEGIN CERTIFICATE-----([\sA-Za-z0-9+/=]{1,20000})/;
/** The names in a certificate are plain text amid its bytes. */
const MADE_UP_NAME = /(?<![a-z])(?:localhost|test(?:ing)?|example|dummy)(?![a-z])/i;

/** Whether a file's first certificate is issued to or by a made-up name. No fact where it holds none. */
export const certificateReader: Reader<boolean> = {
  id: "certificates",
  linear: true,
  load: () =>
    Promise.resolve((text) => {
      const body = CERTIFICATE.exec(text)?.[1];
      return body === undefined ? [] : [MADE_UP_NAME.test(Buffer.from(body, "base64").toString("latin1"))];
    }),
};
