// Reads the engine out of the page. Ascii85 takes a quarter more room than the bytes, where base64 would take a third.

/**
 * @param {string} text As Go writes it, but with ~ for each <, which could end the script that holds it.
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function fromAscii85(text) {
  const digits = text.replaceAll("z", "!!!!!").replaceAll("~", "<");
  const padding = (5 - (digits.length % 5)) % 5;
  const padded = digits + "u".repeat(padding);
  const words = new DataView(new ArrayBuffer((padded.length / 5) * 4));
  for (let at = 0; at < padded.length; at += 5) {
    let word = 0;
    for (let place = 0; place < 5; place++) word = word * 85 + padded.charCodeAt(at + place) - 33;
    words.setUint32((at / 5) * 4, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - padding);
}
