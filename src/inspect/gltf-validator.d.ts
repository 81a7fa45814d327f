/** The part of the Khronos validator that is used here. The package has no types. */
declare module 'gltf-validator' {
  export function validateBytes(
    bytes: Uint8Array,
    options?: { maxIssues?: number; writeTimestamp?: boolean },
  ): Promise<{ issues: { messages: { code: string; message: string; severity: number; pointer?: string }[] } }>;
}
