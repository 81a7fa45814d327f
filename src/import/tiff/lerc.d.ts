declare module 'lerc' {
  const Lerc: {
    /** `mask` is 0 for each pixel with no value, and null if there is none. */
    decode(
      block: ArrayBufferLike,
      options: { returnPixelInterleavedDims: boolean },
    ): { pixels: Float32Array[]; mask: Uint8Array | null };
  };
  export default Lerc;
}
