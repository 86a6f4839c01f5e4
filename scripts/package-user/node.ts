import { openLinker } from 'referent';

const linker = await openLinker();
const { mentions = [] } = await linker.link('The train left Paris and crossed France.');
// @ts-expect-error Offsets are numbers. If the types were missing, this would pass as `any`.
mentions[0].start satisfies string;
console.log(mentions.map(({ title }) => title).join(', '));
