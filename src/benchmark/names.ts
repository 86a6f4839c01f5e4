const list = (names: string): string[] => names.split(/,\s+/);

/** The parts of the benchmark's names. Joined at random they give well-known names, rare ones and unknown ones. */
export const NAMES = {
  given:
    list(`Adam, Alice, Amir, Andrew, Anna, Ben, Carlos, Catherine, Charles, Claire, Daniel, David, Edward,
    Elena, Emma, Frank, George, Grace, Hannah, Helen, Henry, Ian, Ivan, Jack, James, Jane, John, Joseph, Julia,
    Karl, Laura, Louis, Luca, Maria, Mark, Martin, Mary, Michael, Nina, Oliver, Omar, Paul, Peter, Rachel,
    Richard, Robert, Rosa, Sam, Sarah, Simon, Sofia, Stephen, Thomas, Victor, Walter, William`),
  family:
    list(`Adams, Ali, Becker, Brown, Campbell, Chen, Clarke, Cohen, Costa, Davies, Dubois, Evans, Fischer,
    Garcia, Gupta, Hansen, Ivanov, Jones, Kelly, Khan, Kim, Kowalski, Lee, Lopez, Miller, Moore, Murphy, Nakamura,
    Novak, Okafor, Patel, Petrov, Rossi, Santos, Schmidt, Silva, Singh, Smith, Taylor, Walker, Wang, Wilson`),
  stem: list(`Ald, Ash, Bar, Beck, Black, Brad, Brom, Buck, Bur, Cal, Carl, Clay, Clif, Craw, Dal, Dun, East, El,
    Fair, Farn, Gar, Green, Had, Hal, Har, Hart, Haw, Hol, Kings, Kirk, Lang, Lin, Long, Mar, Mil, Mor, New, Nor,
    Oak, Pem, Rad, Red, Rock, Shel, Stan, Strat, Thorn, Wake, Wal, Wes, Whit, Win, Wood, Yar`),
  ending:
    list(`bridge, brook, bury, by, combe, croft, dale, den, don, field, ford, ham, hill, land, ley, low, man,
    more, port, stead, stone, ton, ville, well, wick, win, wood, worth`),
  country:
    list(`Argentina, Australia, Austria, Belgium, Brazil, Canada, Chile, China, Colombia, Denmark, Egypt,
    Finland, France, Georgia, Germany, Ghana, Greece, Hungary, India, Indonesia, Ireland, Italy, Japan, Jordan,
    Kenya, Mexico, Morocco, New Zealand, Nigeria, Norway, Peru, Poland, Portugal, Scotland, South Africa, Spain,
    Sweden, Thailand, Turkey, Uruguay, Vietnam, Wales`),
  city: list(`Adelaide, Athens, Barcelona, Berlin, Birmingham, Bologna, Boston, Bristol, Cairo, Cambridge, Chicago,
    Cork, Delhi, Denver, Dublin, Geneva, Glasgow, Hamburg, Houston, Istanbul, Lagos, Leeds, Lima, Lisbon, London,
    Lyon, Madrid, Manchester, Melbourne, Munich, Nairobi, Naples, Osaka, Oslo, Paris, Perth, Phoenix, Porto,
    Prague, Rome, Santiago, Seattle, Seoul, Sydney, Toronto, Valencia, Victoria, Vienna, Warsaw, Washington`),
  body: list(`Airbus, Amazon, Apple, BBC, Boeing, Canon, European Commission, FIFA, Fiat, Greenpeace, Honda, IBM,
    IMF, Interpol, Labour Party, NASA, NATO, Nokia, Oracle, Oxfam, Red Cross, Reuters, Samsung, Senate, Shell,
    Siemens, Supreme Court, Toyota, UNESCO, Unilever, United Nations, Volvo, World Bank, World Health Organization`),
  institution: list(
    'Airport, Cathedral, City Council, College, Hospital, Museum, Observatory, Times, University',
  ),
  club: list('Athletic, City, Rangers, Rovers, Town, United'),
  topic:
    list(`a flood barrier, a new railway, air pollution, bank lending, coastal erosion, copper mining, a dam,
    farm subsidies, fishing quotas, a football stadium, hospital waiting lists, housing, an election audit,
    a jazz festival, a missing painting, pension reform, a satellite launch, school meals, steel tariffs,
    a vaccine trial, water prices, wind turbines`),
};
