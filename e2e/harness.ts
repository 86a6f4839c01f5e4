import { test as base, expect } from '@playwright/test';
import { Host, PARTS, site } from './host.ts';

export { expect };

const OWN_HOSTS = ['127.0.0.1', 'plain.test'];

/**
 * Each test gets a host of its own with the built site at `/`, and fails on an uncaught error, a breach
 * of the content security policy, or a request to another host.
 */
export const test = base.extend<{ packFolder: string; host: Host }>({
  packFolder: [PARTS.pack, { option: true }],
  host: async ({ packFolder }, use) => {
    const host = new Host();
    host.sites.set('/', await site({ pack: packFolder }));
    await host.listen();
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.origin),
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(String(error.error().stack)));
    context.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    context.on('request', (request) => {
      const url = new URL(request.url());
      if (url.protocol.startsWith('http') && !OWN_HOSTS.includes(url.hostname))
        faults.push(`Request to ${url}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});
