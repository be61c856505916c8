// Unpacks what the export put into the page.

/**
 * Return the page's content, with its images decoded.
 * @param {string} packed Gzipped JSON, in base64.
 * @returns {Promise<{content: Content, images: ImageBitmap[]}>}
 */
export async function unpack(packed) {
  const stream = blobOf(packed).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Content} */
  const content = await new Response(stream).json();
  const decoding = content.looks.images.map((image) => createImageBitmap(blobOf(image)));
  return { content, images: await Promise.all(decoding) };
}

/**
 * Return the runtime's data for one of the page's teams.
 * @param {Content} content
 * @param {Variant} variant
 */
export function dataOf({ data }, { changes }) {
  const agents = data.agents.map((agent, number) => ({ ...agent, ...changes.agents[number] }));
  return { ...data, ...changes, agents };
}

/** @param {string} base64 */
function blobOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}
