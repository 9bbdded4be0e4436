"""The words that sentences are made of in every game. A game's own are in its phrasebook."""

import re

from companion.engine.parsing.word_lookup import SMALL_WORDS
from companion.engine.phrasebook import COUNTS, Vocabulary

LAST_ROUND = re.compile(r"(?i)last round.* (was|were) .*\d| (was|were) .*\d.*last round")
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
NUMBERS = {word: number for number, word in enumerate([*COUNTS, *_TEENS.split()])} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "nought": 0,
    "ace": 1,
    "deuce": 2,
}
IRREGULAR = {
    "has": "have",
    "tries": "try",
    "tried": "try",
    "threw": "throw",
    "stole": "steal",
    "thrown": "throw",
    "got": "get",
    "gotten": "get",
    "went": "go",
    "gone": "go",
    "came": "come",
    "gave": "give",
    "given": "give",
    "took": "take",
    "taken": "take",
    "made": "make",
    "paid": "pay",
    "repaid": "repay",
    "said": "say",
    "chose": "choose",
    "chosen": "choose",
    "forgot": "forget",
    "forgotten": "forget",
    "lost": "lose",
    "won": "win",
    "sat": "sit",
    "sent": "send",
    "stuck": "stick",
    "kept": "keep",
    "fell": "fall",
    "swung": "swing",
    "struck": "strike",
    "shook": "shake",
    "brought": "bring",
    "began": "begin",
    "wrote": "write",
    "written": "write",
}
# With the name that follows, one of these is one name.
TITLES = {"uncle", "aunt", "auntie", "cousin", "grandpa", "grandma", "grandad", "granny", "nana"}
TITLES |= {"mr", "mrs", "ms", "dr", "old", "young", "big", "little"}
SHORT_TITLE = r"\b(?:mrs?|ms|dr)"
# They may stand inside a phrase: "throw in the towel", "take it back".
LOOSE = SMALL_WORDS - {"and", "to", "for", "then"} | {"him", "them", "it", "that", "is", "are"}

_DICE: Vocabulary = {
    "roll": "open with, roll for team, max out, rattle, fling, draw, pull off, come back with, "
    "come in with, "
    "roll, throw, die, dice, land, land on, toss, chuck, come up, come out, end up, show, shake, "
    "shake up, manage, roll out, one die, three dice, 3 dice, four dice, 4 dice, score",
    "get": "get",
    "double": "double, pair",
    "triple": "treble, nothing but, triple, trip, trips",
    "1 1": "snake eyes",
    "6 6": "boxcars",
    "2": "a couple, couple of",
    "twice": "twice, both times, two times, x2, 2x",
    "use": "have a crack at, let off, announce, invoke, channel, conjure, throw out, launch, "
    "attempt to, "
    "have a try, reach for, whip out, break out, bust out, use, cast, try, play, fire, fire off, "
    "shoot, activate, attempt, pop, trigger, go for, go with, opt for, let loose, loose, unleash, "
    "put up, throw up, have a go, call on, pull out, want to use",
    "pick": "pick, choose, choice, select, nominate, point at, point to, point straight at, say",
    "pass": "pass, pass on",
    "yes": "aye, yes, yeah, yep, yup, sure, of course",
    "no": "no, nope, nah, no thanks, no . thanks",
    "!no !wait": "no ., nope ., nah .",
    "nothing": "all done, him done, her done, that it for him, that it for her, nothing, none, "
    "nothing else, nothing more, "
    "that all",
    "not": "we read, i misread as, i read as, not, never, did not, has not, have not, had not, "
    "rather than, i write, "
    "i write down, i type, i put, i put down, i say, i enter, i had, looked like",
    "decline": "decline, refuse, do not, will not, ignore, not bother, do not bother, "
    "did not bother, will not bother, do not want, do not want to",
    # No pattern has these, so they keep a hope or a remark from being taken for what it mentions.
    "remark": "leave this one, leave that one, leave it, go last, no score yet, can pay, "
    "let say, not yet, is fine, that right, "
    "only meant to, was correct, is correct, was right, turn down, going to roll, going to get, "
    "gonna roll, gonna get, will roll, will get, can roll, try to roll, try to get, had to roll, "
    "waiting, is left, is right",
    "for": "for, of",
    "from": "from",
    "in": "in, into",
}
_MENDING: Vocabulary = {
    # Only the words with the cue `!mend` make a roll a correction. With the rest it is offered.
    "was !mend": "was, were",
    "fix !mend": "fix",
    "!actually !mend": "actually, really",
    "was": "meant to, should be, should have been, should been, should have, should of been, "
    "meant, meant to be, supposed to be, should read",
    "fix": "change, correct, correction, amend, edit, update, make that, make it",
    "!oops": "we read upside down, we read wrong, read upside down, read it wrong, "
    "read sheet wrong, read dice wrong, by accident, "
    "accidentally, "
    "wrong way round, wrong way around, other way round, other way around, backwards, mix up, "
    "grab wrong die, use wrong die, roll wrong die, misheard, miscounted, misspoke, my error, "
    "wrong die, wrong dice, read wrong, type wrong, hear wrong, never mind, nvm, wrong one, oops, "
    "whoops, sorry, my bad, mistake, by mistake, my fault, misread, upside down, mistyped, typo, "
    "wrong, turn out, get wrong, i had wrong, apologies, argh",
    # After anything else, the cue `!wait` takes that back.
    "!oops !wait": "hold up, wait, no wait, hang on, hold on, i mean",
    "undo": "put back how it was, put back as it was, put back way it was, scratch that, "
    "scratch it, scratch last, cancel that, cancel last, undo, rewind, take back, go back, "
    "roll back, back up, revert, forget that, delete, scrap, wipe, erase, strike out",
    "redo": "redo, restore, put back, bring back, undo undo, did not mean to undo",
    "remove": "remove",
    # Alone, these may be only remarks.
    "scrap": "scratch, cancel, get rid",
    "forgot": "forgot that, forgotten that, forgets that, forget, forget to enter, "
    "forget to add, forget to put in, miss one, leave out, "
    "left out, never put in, never enter, did not enter",
    "first": "first, opening, at the start, 1st",
    "second": "second, 2nd",
    "third": "third, 3rd",
}
_THE_TABLE: Vocabulary = {
    "join": "get here, join, join in, arrive, come, come in, come back, turn up, show up, "
    "walk in, is back, sit, sit in, sit down, pull up chair, want to play, want in, new player, "
    "newcomer, latecomer",
    "add": "add, seat, deal, bring in",
    "leave": "has to catch, count him out, count her out, gotta head home, gotta head out, "
    "gotta leave, gotta run, off to bed, "
    "off for bus, "
    "off for train, has to get going, catch bus, catch train, "
    "has to catch bus, has to catch train, "
    "has to dash, has to shoot, step away for good, pull out of game, walk out, storm off, "
    "has to leave, had to leave, need to leave, has to head out, has to head home, "
    "has to head off, has to run, go to bed, leave, quit, go home, head home, head off, head out, "
    "has to go, had to go, need to go, gotta go, must go, drop out, call night, bye, goodbye, "
    "bail, off home, done playing",
    "concede": "concede, resign, forfeit, surrender, yield, give up, give in, throw in towel, "
    "tap out, wave white flag, admit defeat",
    "skip": "sit attack out, sit this attack out, sit round out, skip, sit out, sit this out, "
    "sit this turn out, sit this one out",
    "miss": "miss",
    "away": "on call, take call, at bar, get door, outside, on break, in kitchen, on phone, "
    "at door, get drink, get snack, get food, in toilet, gone to loo, gone to bathroom, away, "
    "afk, out of room, step out, in loo, in bathroom, nip to loo, nip out, not here",
    "swap": "swap, trade, switch, exchange",
    "seats": "seats, places, chairs, spots, around",
    "start": "start, begin, set up, setup, new, create, time for, kick off",
    "end": "end, stop, finish here, finish there, abandon, call off",
    "enough": "that it, had enough, that enough, that will do",
    "end game": "leave it there, full time, we finished, time up, that do for this one, "
    "that it for today, "
    "that all for today, "
    "we call night, let call night, call it there for tonight, let call it, "
    "call draw, it draw, call it even, call tie, call it there then, wrap up, pack up, pack in, "
    "stop playing, stop for tonight, out of time, let stop there, "
    "we stop there, call match, call game, call it there, call it here, call it quits, "
    "call it a day, we done, we all done, everyone have enough, that it for tonight, "
    "that all for tonight, game over",
    "again": "again, want to go again, want to play again, another, another one, one more, "
    "run back, rematch",
    "same": "same thing, same roll, same throw, same",
    "game": "game, match",
    "round": "round",
    "players": "players, player, people",
    "team": "couples, boys, lads, girls, guys, kids, parents, lot, crew, two on two, 2 on 2, "
    "two against two, two v two, two vs two, 2 v 2, 2 vs 2, 2vs2, 3v3, 3v2, 2v1, tag team, team, "
    "side, 2v2, team up",
    "vs": "vs, v, versus, against, play against, fight, battle, challenge, take on, face, "
    "square off, face off",
    "use !actually": "did use, did cast",
    "call": "call",
    "character": "character, sheet, stats",
    "want": "want",
    "stay": "stay",
    "reroll": "re roll, roll afresh, re-throw, rethrow, reroll, re-roll, reroll give",
    "dead": "is down, finish off, to finish off, for the win, for the kill, dead, knocked out",
    "gone": "already been, been already, already go, go already, have his go, have her go, "
    "already throw, already roll it, have his turn, have her turn",
    "!oops reason": "was cocked, do not count, did not count",
    "absent": "sit out rest of game, sit out rest of this game, out for rest of game, "
    "out for this one, out for this game, sit this game out, sit out this game, sit rest out",
    "out": "out, out of chips",
    "proxy": "play his character, play her character, will play his character, "
    "will play her character, will roll for him, will roll for her, will play for him, "
    "will play for her, "
    "play for him, play for her, roll for him, roll for her, throw for him, throw for her",
    "take turn": "having her go, having his go, having her turn, having his turn, throw he miss, "
    "throw she miss, go he miss, go she miss, turn he miss, "
    "turn she miss, missed throw, missed go, missed turn, missed roll, get her throw, "
    "get his throw, take her throw, take his throw, take her roll, take his roll",
    "total": "total, add up, add up to, sum, sum to, come to, altogether, in all",
    "leader": "leader, whoever ahead, whoever in lead, whoever winning, whoever in front, "
    "whoever have more, whoever have most, whoever have more hp, whoever have most hp, most hp, "
    "highest hp",
    "leader win": "call it on points",
    "declare": "declare, call it for, call match for, call game for",
    "at": "at, in front of",
    "1 game": "this one game",
    "replace": "replace, take over, sub in, stand in, fill in, take place",
    "replay": "replay, do over, do-over",
    # They are not newcomers, though they arrive.
    "thing": "pizza, food, takeaway, takeout, delivery, taxi, cab, uber, dinner, snack, drink, "
    "beer, tea, coffee, curry",
    "reason": "go under couch, go under sofa, go under table, roll under, go off table, "
    "roll off table, fly off table, fall off, roll off, go on floor, hit floor, on floor, "
    "off table, under sofa, under couch, under table, land crooked, look at wrong die, "
    "look at wrong one, fall off table, fall on floor, land on floor, cocked",
    "rename": "rename, go by, want to be called, name, spelt, spelled",
    "!early !instead not": "instead of",
    "!early !instead": "instead, rather",
    "!instead use": "meant to use, meant to do, meant to cast",
    "!instead": "change mind, second thought, on second thought, think better, would rather",
    "!early before": "go ahead of, jump ahead of",
    "!early roll": "roll out of turn, roll out of order",
    "!early": "go ahead, jump gun, go ahead of turn, too soon, could not wait, get in first, "
    "out of turn, out of order, early, jump in, jump ahead, cut in, barge in, go early, "
    "grab dice, sneak in, let stand, it stand, we allow, allow, count it, it count, nobody mind, "
    "not his turn, not her turn, not their turn",
    "before": "before, ahead of",
    "lately": "last go, late, last time, earlier, a moment ago",
    "later": "on way out, before he leave, before she leave, before he left, before she left, "
    "before he go, before she go, before leaving, before going",
    "!another": "he, she, they",
    "everyone": "everyone, everybody, someone, somebody, nobody",
}
_FIGURES: Vocabulary = {
    "give": "give, hand, hand over, send, stick, put, dump, award",
    "pay": "pay, repay, settle, settle up, payment, square up",
    "owed": "the rest, the lot, the balance, tab, to settle up, to settle, in full, owe, debt, "
    "what he owe, what she owe, what they owe, toward, towards",
    "lose": "lose",
    "take": "take",
    "dock": "dock, minus, subtract, deduct, knock",
    "gain": "gain, pick up",
    "win": "win, beat, winner",
    "set": "reset, bump, set",
    "chips": "count chips, stack, count stack, chip, chips worth",
    "!ruling 1 chips": "a penalty chip, one penalty chip",
    "1 chips": "one more chip, a chip, another chip, an extra chip",
    "points": "point, pts",
    "hp": "hp, health, hit point, hitpoint, life",
    "damage": "damage, dmg",
    "!ruling": "house rule, gm ruling, i rule, my ruling, penalty, ruling, gm, gm call",
    "!also plus": "plus",
    "plain": "plain, normal, regular, basic",
    "more": "more, extra",
    "!also": "also, too, as well, on top",
}
# They stand for themselves.
_PLAIN = (
    "adjust drop turn go to on off up down back after here home next both all each "
    "left right over and"
)
_PASSED_OVER = (
    # Small words, and those that stand for a name.
    "a, an, the, then, with, his, her, their, last, just, is, are, am, be, been, being, do, did, "
    "it, its, that, this, those, these, him, them, us, i, me, my, we, our, you, himself, herself, "
    "of the night, who, which, as, so, but, because, there, own, other, anything, something, "
    "nice one, good one, eh, all along, fluff, found it, i count, those two, these two, "
    "nothing get through, "
    "this time around, "
    "this time round, tho, "
    "carry on alone, play on alone, "
    "on his own, "
    "on her own, let have it, i think, i believe, "
    "i allow, about that, before we start, of them, w, w/, hes, shes, thats, "
    "lets, its, theyre, hers, in front of him, in front of her, "
    "in front of them, "
    "previous, this one, that one, the other one, the next one, last one, the one, "
    # Words that lead up to a verb.
    "let, can you, could you, can we, shall we, please, going to, gonna, "
    "decide, decide to, try to, try and, had to, bother, "
    # When, and how much.
    "we have to, we need to, righto, mate, dude, god, oh god, now, right now, already, still, "
    "only, finally, quickly, first up, this time, tonight, "
    "today, after all, very, simply, quick, "
    "apiece, per player, straight, in the end, for now, as usual, respectively, between, btw, "
    "though, anyway, yet, per team, per side, per person, this go, for once, "
    "obviously, naturally, again though, definitely, immediately, promptly, somehow, barely, "
    "instantly, simply, happily, sadly, unfortunately, luckily, honestly, mere, measly, big, "
    "huge, solid, perfect, whopping, lousy, pathetic, terrible, massive, mighty, "
    # What the dice came to, which the program works out for itself.
    "and make it, and it work, come off, pay off, no effect, nothing happen, botch, fumble, nail, "
    "fail, failure, fizzle, whiff, flub, succeed, success, work, did not work, did not succeed, "
    "did not come off, did not go off, no luck, no good, go off, crit, natural, "
    # Exclamations.
    "fine, oh right, right then, last chance, ok, okay, alright, all right, right ., well, oh, "
    "oh well, oh no, ooh, ah, aw, aha, ha, haha, lol, hey, hmm, um, er, ouch, oof, ugh, wow, "
    "whoa, yay, yikes, phew, nice, great, cool, lucky, unlucky, bad luck, no way, gg, good game, "
    "carry on, go on, really lucky, really nice, that was close, entry, going round the table, "
    "going around the table, one on one"
)

VOCABULARY: Vocabulary = {
    **{word: word for word in _PLAIN.split()},
    **_DICE,
    **_MENDING,
    **_THE_TABLE,
    **_FIGURES,
    "usually": "usually, always, normally",
    "whole": "whole, entire, everything",
    "": _PASSED_OVER,
}
