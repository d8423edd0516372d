// The little of Node that this program uses.

interface Buffer extends Uint8Array<ArrayBuffer> {
  toString(encoding?: string): string;
}

declare const Buffer: { from(text: string, encoding?: string): Buffer };
declare const process: { env: Record<string, string | undefined> };

declare namespace NodeJS {
  interface ErrnoException extends Error {
    code?: string;
  }
}

declare module "node:crypto" {
  interface Hmac {
    update(data: string | Uint8Array): Hmac;
    digest(): Buffer;
  }
  export function createHmac(algorithm: string, key: string): Hmac;
  export function randomUUID(): string;
  export function timingSafeEqual(a: Uint8Array, b: Uint8Array): boolean;
  export function verify(
    algorithm: string | null,
    data: Uint8Array,
    key: string | { key: string; dsaEncoding: string },
    signature: Uint8Array,
  ): boolean;
}

declare module "node:fs/promises" {
  export function copyFile(source: string, target: string): Promise<void>;
  export function mkdir(path: string, options?: { recursive: boolean }): Promise<unknown>;
  export function readdir(path: string): Promise<string[]>;
  export function readFile(path: string): Promise<Buffer>;
  export function readFile(path: string, encoding: "utf8"): Promise<string>;
  export function rename(source: string, target: string): Promise<void>;
  export function rm(path: string, options?: { force?: true; recursive?: true }): Promise<void>;
  export function writeFile(path: string, data: string | Uint8Array): Promise<void>;
}

declare module "node:path" {
  export const sep: string;
  export function dirname(path: string): string;
  export function extname(path: string): string;
  export function join(...parts: string[]): string;
  export function normalize(path: string): string;
  export function resolve(...parts: string[]): string;
}
