import { getSystemErrorMap } from 'node:util';

/** Why a file operation failed, in the system's words ("permission denied") and without the call or its path. */
export const systemReason = (error: unknown): string => {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;
