// Serves the built app on loopback.

import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, relative, sep } from 'node:path';

const DEFAULT_PORT = 4173;
const LOOPBACK = /^https?:\/\/(([\w-]+\.)*localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Requests are looked up in this list and never become paths, so nothing outside the site can be reached. */
function siteFiles(site: string): Map<string, Buffer> {
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return new Map(paths.map((path) => [`/${relative(site, path).replaceAll(sep, '/')}`, readFileSync(path)]));
}

function listen(server: Server, port: number): Promise<void> {
  return new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
}

/** Resolves to the address. Without a port it prefers a fixed one, because stored work belongs to an origin. */
export async function serve(site: string, port: number | undefined): Promise<string> {
  const files = siteFiles(site);
  const server = createServer((request, response) => {
    const path = (request.url ?? '/').replace(/\?.*/, '').replace(/\/$/, '/index.html');
    const body = files.get(path);
    // A page that is being written on this machine may load the player from here, as the Embed dialog's tag does.
    const { origin = '' } = request.headers;
    response.setHeader('vary', 'origin');
    if (LOOPBACK.test(origin)) response.setHeader('access-control-allow-origin', origin);
    if (body)
      response
        .writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' })
        .end(body);
    else response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
  });
  try {
    await listen(server, port ?? DEFAULT_PORT);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (port !== undefined) throw new Error(`port ${port} is in use. Choose another with --port.`);
    await listen(server, 0);
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
