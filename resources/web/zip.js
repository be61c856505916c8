// Writes a ZIP file without compression. A browser lets one click save only one file.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});
const VERSION = 20;
const UTF8_NAMES = 0x800;

/**
 * Return the parts of a ZIP file, in order.
 * @param {{name: string, bytes: Uint8Array<ArrayBuffer>}[]} files
 */
export function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const entries = [];
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const directory = [];
  for (const file of files) {
    const name = new TextEncoder().encode(file.name);
    const size = file.bytes.length;
    const facts = [
      packed(2, VERSION, UTF8_NAMES, 0, time, date),
      packed(4, crc32(file.bytes), size, size),
      packed(2, name.length, 0),
    ];
    const whereabouts = [packed(2, 0, 0, 0), packed(4, 0, sizeOf(entries))];
    directory.push(packed(4, 0x02014b50), packed(2, VERSION), ...facts, ...whereabouts, name);
    entries.push(packed(4, 0x04034b50), ...facts, name, file.bytes);
  }
  const end = [
    packed(4, 0x06054b50),
    packed(2, 0, 0, files.length, files.length),
    packed(4, sizeOf(directory), sizeOf(entries)),
    packed(2, 0),
  ];
  return [...entries, ...directory, ...end];
}

/**
 * Return numbers of some width in bytes, each with its lowest byte first.
 * @param {number} width
 * @param {number[]} numbers
 */
function packed(width, ...numbers) {
  const length = width * numbers.length;
  return Uint8Array.from(
    { length },
    (_, at) => numbers[Math.floor(at / width)] >>> (8 * (at % width)),
  );
}

/** @param {Uint8Array[]} parts */
function sizeOf(parts) {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0);
}
