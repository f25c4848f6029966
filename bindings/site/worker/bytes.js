// Bytes as text, packed and unpacked.

export const utf8 = (text) => new TextEncoder().encode(text);
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export function joined(parts) {
  const all = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

async function through(stream, bytes, most) {
  const reader = new Blob([bytes]).stream().pipeThrough(stream).getReader();
  const parts = [];
  for (let size = 0, read; !(read = await reader.read()).done; parts.push(read.value)) {
    if ((size += read.value.length) > most) throw new RangeError("it unpacks to too many bytes");
  }
  return joined(parts);
}

export const packed = async (bytes) => through(new CompressionStream("deflate"), bytes, Infinity);
export const unpacked = async (bytes, format, most = Infinity) => through(new DecompressionStream(format), bytes, most);
export const unpackedJson = async (bytes, most) => JSON.parse(new TextDecoder().decode(await unpacked(bytes, "deflate", most)));
