/** A world's file could not be fetched or read. The message names the file and the cause. */
export class PlanetLoadError extends Error {
  override readonly name = 'PlanetLoadError';
  /** The file's address, without its query. */
  readonly url: string;

  constructor(url: URL, reason: string, options?: ErrorOptions) {
    const address = url.href.split('?')[0];
    super(`${address}: ${reason}`, options);
    this.url = address;
  }
}

/** The fault lies with the server or the connection, so asking again may succeed. */
export class TransferError extends PlanetLoadError {}

export const noField = (url: URL): PlanetLoadError =>
  new PlanetLoadError(url, 'the world has no field; bake it again with no "--without field"');
