import react from '@vitejs/plugin-react';
import { build, defineConfig, type Plugin, type Rolldown } from 'vite';
import { SERVICE_WORKER_FILE } from './src/site/layout.ts';

/** Nothing is loaded from, or sent to, another origin. The editor writes its styles into the page. */
const SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The tags and the service worker that make the page an installable, offline app. */
function offlineApp(): Plugin {
  return {
    name: 'offline-app',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: SECURITY_POLICY } },
      { tag: 'meta', attrs: { name: 'referrer', content: 'no-referrer' } },
      { tag: 'link', attrs: { rel: 'manifest', href: 'app.webmanifest' }, injectTo: 'head' },
      { tag: 'link', attrs: { rel: 'icon', href: 'icon.svg' }, injectTo: 'head' },
      { tag: 'link', attrs: { rel: 'apple-touch-icon', href: 'icon-192.png' }, injectTo: 'head' },
    ],
    async generateBundle() {
      // A build of its own, because not every browser takes a module as a service worker.
      const [{ output }] = (await build({
        configFile: false,
        logLevel: 'warn',
        define: { 'process.env.NODE_ENV': '"production"' },
        build: { write: false, lib: { entry: 'worker/service-worker.ts', formats: ['iife'], name: 'site' } },
      })) as Rolldown.RolldownOutput[];
      this.emitFile({ type: 'asset', fileName: SERVICE_WORKER_FILE, source: output[0].code });
    },
  };
}

export default defineConfig({
  base: './',
  plugins: [react(), offlineApp()],
  worker: { format: 'es' },
  // The dev server would scan every HTML file in the checkout, and no worker.
  optimizeDeps: { entries: ['index.html', 'worker/{main,build-own-pack}.ts', 'src/**/*-worker.ts'] },
  // A browser test holds the first visit's script to its budget, in compressed bytes.
  build: { outDir: 'dist/page', reportCompressedSize: false, chunkSizeWarningLimit: Infinity },
});
