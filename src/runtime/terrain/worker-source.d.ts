/** The text of worker.ts, bundled. `npm run build:worker` writes it. */
declare const source: string;
export default source;
