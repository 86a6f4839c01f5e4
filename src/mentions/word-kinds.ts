/**
 * Words that have capitals and are no names. An encyclopaedia cannot teach these: it links dates and
 * ranks, has no small talk, and knows "Yes" as a band. A kind is evidence for the tagger, not a rule.
 */
export const Kind = { other: 0, title: 1, date: 2, talk: 3, part: 4 } as const;

const TITLES = `mr mrs ms miss mx messrs dr prof professor sir dame madam madame mme lord lady master
  king queen prince princess emperor empress tsar sultan sheikh duke duchess earl baron count countess
  pope cardinal archbishop bishop rev reverend father rabbi imam ayatollah
  president premier chancellor minister secretary senator senators sen rep representative congressman
  congresswoman governor gov mayor speaker ambassador commissioner councillor judge justice attorney
  prime vice deputy chief chairman chairwoman chair director editor dean coach officer detective inspector
  ceo cfo cto vp mp mps general gen admiral adm marshal colonel col major maj captain capt commander
  lieutenant lt sergeant sgt corporal uncle aunt`;

const DATES = `january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
  mondays tuesdays wednesdays thursdays fridays saturdays sundays mon tue tues wed thu thur thurs fri
  bc bce ad ce am pm gmt utc est edt pst pdt cst cdt`;

const TALK = `yes yeah yea yep yup nope nah ok okay alright oh ooh ah aha aw aww eh er erm uh um umm hm hmm
  mm mhm huh ha haha hahaha hehe wow whoa woah yay ugh oops ouch meh gosh geez jeez damn dammit
  hi hello hey hiya howdy bye goodbye dear thanks thank cheers please sorry congrats congratulations welcome
  regards sincerely love lol lmao rofl omg wtf btw fyi imo imho tbh idk iirc afaik asap aka tldr smh ikr pls plz thx
  yo bro bruh ngl irl jk nvm np ty tmrw omfg lmfao fwiw ftw ps pps cc todo edit typo sup
  gonna wanna gotta kinda sorta dunno lemme gimme cuz tho ya im ive dont cant didnt doesnt isnt thats youre
  you your yours me my we our dude guys mom mum dad shit fuck fucking crap`;

/** What a document calls its own numbered parts. */
const PARTS = `figure figures fig table section chapter appendix annex exhibit paragraph clause equation eq
  theorem lemma step item slide question exercise lesson volume vol episode season`;

/** "Nooo", "hmmm"; but not "xviii" or "www". */
const DRAWN_OUT = /^(?![IVXLCivxlcw]+$).*([a-z])\1\1/;
const CONTRACTION = /['’](?:m|re|ve|ll|d)$|n['’]t$/;

const KINDS = new Map(
  [TITLES, DATES, TALK, PARTS].flatMap((words, at) =>
    words.split(/\s+/).map((word) => [word, at + 1] as const),
  ),
);

export function kindOf(spelling: string): number {
  const word = spelling.toLowerCase();
  // The corpus counts "us" with "US".
  if (spelling === 'us') return Kind.talk;
  return KINDS.get(word) ?? (CONTRACTION.test(word) || DRAWN_OUT.test(spelling) ? Kind.talk : Kind.other);
}
