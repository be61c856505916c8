// Reads what the export put into the page.

/**
 * Return the page's content, with its images decoded.
 * @returns {Promise<{content: Content, images: ImageBitmap[]}>}
 */
export async function loadContent() {
  /** @type {Content} */
  const content = JSON.parse(await unpacked("content"));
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
