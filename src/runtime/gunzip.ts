export const gunzip = (file: Blob): Promise<ArrayBuffer> =>
  new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
