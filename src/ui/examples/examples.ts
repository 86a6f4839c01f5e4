import type { DocumentRecord } from '../../formats/document.ts';

/** Texts in which a name's usual meaning is not the one meant. Their mentions are found and linked live. */
export const EXAMPLES: DocumentRecord[] = [
  {
    id: 'Cricket: a county and a country',
    text:
      'Root made a patient century at Headingley as England beat Australia by five wickets to level the ' +
      'Ashes. He had spent the spring with Yorkshire, scoring heavily against Surrey and Kent, while ' +
      'Anderson took the new ball for Lancashire. The last Test begins at the Oval on Thursday.',
  },
  {
    id: 'Space: gods and planets',
    text:
      'Mercury and Gemini taught NASA how to live in orbit, and Apollo took Armstrong and Aldrin to the ' +
      'Moon. Robots went further. Galileo and Juno circled Jupiter, Cassini dropped a probe on Titan, and ' +
      'Curiosity is still climbing a mountain on Mars.',
  },
  {
    id: 'Myth: the same names, earlier',
    text:
      'In Ovid, Jupiter sends Mercury down from Olympus whenever Juno grows suspicious. Homer gives the gods ' +
      'graver work: Apollo guides the arrow with which Paris kills Achilles, and Ajax carries the body ' +
      'from the walls of Troy.',
  },
  {
    id: 'Football: cities that are clubs',
    text:
      'Ajax knocked Milan out of the Champions League on a wet night in Amsterdam. They now meet Liverpool, ' +
      'who came from behind against Porto at Anfield. In the other half of the draw, Chelsea travel to ' +
      'Spain to play Valencia.',
  },
  {
    id: 'Music: ordinary words',
    text:
      'Queen nearly stayed away from Live Aid, yet Mercury had all of Wembley clapping in time before May ' +
      'had finished his first solo. Across the Atlantic, in Philadelphia, Page and Plant shared a stage ' +
      'as Led Zeppelin with a drummer borrowed from Genesis.',
  },
  {
    id: 'Computing: islands and snakes',
    text:
      'The team moved its servers from Java to Python and rewrote the slowest parts in Rust. The app for ' +
      'Apple phones is in Swift, the one for Android is in Kotlin, and both are tested on machines rented ' +
      'from Amazon.',
  },
  {
    id: 'Travel: two Georgias',
    text:
      'We left Atlanta at dawn and drove east through Georgia, with breakfast in Athens and lunch in ' +
      'Augusta, and reached Savannah by dark.\n\nA year later we crossed the Caucasus from Armenia into ' +
      'Georgia, spent a week in Tbilisi, and took the slow train to Batumi on the Black Sea.',
  },
];
