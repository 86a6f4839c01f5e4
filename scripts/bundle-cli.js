// Bundles the command line into the folder given, over the compiler's main.js.
// Node takes longer to load its hundreds of modules one by one than to link a page of text.
import { build } from 'vite';

const REQUIRED = '\0required:';

/** TensorFlow.js finds its .wasm files beside itself, so it stays out. `require` loads it in a third of the time. */
const requireTensorFlow = {
  name: 'require-tensorflow',
  enforce: 'pre',
  resolveId(id, importer) {
    if (!id.startsWith('@tensorflow/')) return null;
    return importer.startsWith(REQUIRED) ? { id, external: true } : REQUIRED + id;
  },
  load: (id) =>
    id.startsWith(REQUIRED) ? `module.exports = require('${id.slice(REQUIRED.length)}');` : null,
};

await build({
  configFile: false,
  logLevel: 'warn',
  plugins: [requireTensorFlow],
  // Other packages load quickly, or only for the commands that take long.
  ssr: { noExternal: ['zod', 'commander', 'cli-progress', 'lru-cache', 'fflate', 'fastest-levenshtein'] },
  build: {
    ssr: true,
    outDir: process.argv[2],
    emptyOutDir: false,
    copyPublicDir: false,
    rolldownOptions: {
      input: ['cli/main.ts', 'builder/thread-tasks.ts'],
      // A thread that imported from main.js would run the command again.
      preserveEntrySignatures: 'strict',
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
