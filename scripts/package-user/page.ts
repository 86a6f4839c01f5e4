import { openLinker } from 'referent';

const linker = await openLinker({ pack: '/demo/model-shards/' });
const { mentions = [] } = await linker.link('The train left Paris and crossed France.');
document.body.textContent = mentions.map(({ title }) => title).join(', ');
