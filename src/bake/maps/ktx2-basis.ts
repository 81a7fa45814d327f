/** The Basis Universal module inside ktx2-encoder, with the parts of it that the package's types leave out. */
import { NodeBasisEncoder } from 'ktx2-encoder';
import { explainNoMemory } from '../../graph/wasm-memory.js';

interface Encoder {
  setStatusOutput(isOn: boolean): void;
  setCreateKTX2File(isOn: boolean): void;
  setUASTC(isOn: boolean): void;
  setPackUASTCFlags(effort: number): void;
  setKTX2UASTCSupercompression(isOn: boolean): void;
  /** Sets both the file's transfer function and how errors are weighed. */
  setSRGBOptions(isSrgb: boolean): void;
  setMipGen(isOn: boolean): void;
  setSliceSourceImage(slice: number, rgba: Uint8Array, width: number, height: number, sourceType: number): boolean;
  /** Returns the file's length, or 0 if it fails. */
  encode(file: Uint8Array): number;
  delete(): void;
}

interface Transcoder {
  isValid(): boolean;
  startTranscoding(): number;
  transcodeImage(
    target: Uint8Array,
    level: number,
    layer: number,
    face: number,
    format: number,
    getAlpha: number,
    channel0: number,
    channel1: number,
  ): number;
  close(): void;
  delete(): void;
}

export interface Basis {
  BasisEncoder: new () => Encoder;
  KTX2File: new (file: Uint8Array) => Transcoder;
}

const holder = new NodeBasisEncoder();

/** Compiled on first use, once for each thread. */
export const loadBasis = (): Promise<Basis> =>
  holder.init().catch(explainNoMemory) as Promise<unknown> as Promise<Basis>;
