/** The versions that have `zlib.crc32` and `--disable-wasm-trap-handler`. npm only warns of package.json's `engines`. */
export function checkNode(version = process.versions.node): void {
  const [major, minor] = version.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 2) || (major === 20 && minor >= 15)) return;
  throw new Error(`this is Node ${version}; planetgen needs Node 22.2 or later, or Node 20 from 20.15`);
}
