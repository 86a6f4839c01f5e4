import type { DocumentRecord } from '../../formats/document.ts';

/** Texts in which a name's usual meaning is not the one meant. Their mentions are found and linked live. */
export const EXAMPLES: DocumentRecord[] = [
  {
    id: 'Cricket: a county and a country',
    text:
      'Joe Root made a patient century at Edgbaston as England beat Australia by five wickets to level ' +
      'the Ashes. He had spent the spring with Yorkshire, scoring heavily against Surrey and Kent, while ' +
      'Anderson took the new ball for Lancashire. The last Test begins at the Oval on Thursday.',
  },
  {
    id: 'Space: gods and planets',
    text:
      'The astronauts of Mercury and Gemini taught NASA how to live in orbit, and the Apollo missions ' +
      'took Armstrong and Aldrin to the Moon. Robots went further. The Galileo and Juno probes circled ' +
      'Jupiter, Cassini dropped a lander on Titan, and Curiosity is still climbing a mountain on Mars.',
  },
  {
    id: 'Myth: the same names, earlier',
    text:
      'In Ovid, the god Jupiter sends Mercury down to earth whenever Juno grows suspicious. Homer gives ' +
      'the gods graver work. In the Iliad, Aphrodite rescues Paris from the spear of Menelaus, Ajax ' +
      'fights on beside Odysseus, and Apollo guards the walls of Troy against Achilles.',
  },
  {
    id: 'Football: cities that are clubs',
    text:
      'Ajax knocked Milan out of the Champions League on a wet night in Amsterdam. They now meet ' +
      'Liverpool, who came from behind against Porto at Anfield. In the other half of the draw, Chelsea ' +
      'travel to Spain to play Valencia.',
  },
  {
    id: 'Music: ordinary words',
    text:
      'Few expected Queen to steal Live Aid, yet Mercury had all of Wembley singing before Brian May had ' +
      'finished his first solo. Hours later in Philadelphia, Led Zeppelin played with a drummer borrowed ' +
      'from Genesis, on the same bill as Madonna and Santana.',
  },
  {
    id: 'Computing: borrowed names',
    text:
      'The team moved its servers from Java to Python and rewrote the slowest parts in Rust. Its oldest ' +
      'code, in Pascal and Ada, still runs on machines from Sun. The app for Apple phones is in Swift, and ' +
      'its logs flow through Kafka into Cassandra.',
  },
  {
    id: 'Travel: Europe in America',
    text:
      'We left Atlanta at dawn and drove east through the state of Georgia, with breakfast in Athens and ' +
      'lunch in Augusta, and reached Savannah by dark. The way home took us through Alabama, by way of ' +
      'Montgomery and Birmingham, and on to Memphis.',
  },
];

export const EXAMPLES_ID = 'examples';
