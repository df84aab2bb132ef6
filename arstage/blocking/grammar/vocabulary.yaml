# The words that directions are made of. Under each heading comes a meaning, and then the ways of saying it.
# A file of your own, in the same form, adds to this one: put it beside the show as vocabulary.yaml.
# Inside a phrase, "the", "a", "his", "her" and "their" may always be said or left out.

# Write a verb as it follows "she". Its other forms are worked out. The name of any gait or business is a meaning too,
# and the verbs that the gallery shows for those are already known.
verbs:
  go: [goes, crosses, moves, x, xs, proceeds, makes way, darts, slips, wanders, drifts, retires, withdraws, climbs, mounts,
       ventures,
       posts himself, posts herself, places himself, places herself,
       stations himself, stations herself]
  # These are a walk only with a way or a place: `sweeps out`, but not `sweeps the room`.
  glide: [sweeps, glides, sails, stalks, struts, bounds, skips, bolts, scurries, scuttles, slinks, flits, trots, trudges,
          lurches, passes, gets away, breaks away, edges, sidles, springs, plunges, swoops, dives, scrambles,
          takes place, takes places, gathers round, assembles, waddles, swaggers, hides, hides himself, hides herself,
          conceals himself, conceals herself, leads way, brushes, waltzes]
  get: [gets, squeezes]
  set off: [starts to go, starts to leave, starts to walk, starts to move, starts to run, starts off, starts away,
            starts out, starts down, starts back down, starts back up, starts downstairs, starts upstairs, starts through,
            starts to follow, begins to disappear, makes move to go, makes to go, makes to leave]
  halt: [stops, pauses, halts, reaches]
  come: [comes, ascends, re-ascends]
  return: [returns, comes back]
  advance: [advances]
  counter: [cc, counter-crosses, countercrosses, counters]
  approach: [approaches, joins, nears, draws near, draws nearer, draws close, draws closer,
             starts for, starts toward, starts towards, makes for, makes rush for, makes dash for, makes bolt for]
  pace: [paces, takes turn about, takes turn round, takes turn up and down]
  enter: [enters, re-enters, reenters, en, ent, bursts in, bursts into, reappears, re-appears, emerges, arrives]
  appear: [appears]
  exit: [exits, ex, departs, shuts himself in, shuts herself in, locks himself in, locks herself in, makes exit,
         is gone, are gone]
  exeunt: [exeunt]
  leave: [leaves, escapes, quits]
  admit: [admits, lets, opens door for, opens door to, holds door for, tears open, throws open, flings open,
          bursts open]
  vanish: [vanishes, disappears]
  descend: [descends]
  retreat: [retreats, backs, recoils, draws back, shrinks, shrinks back, shrinks away, pulls back, draws away, pulls away,
            starts back]
  follow: [follows, pursues, accompanies, starts after]
  step: [steps, makes step, makes move, makes movement]
  turn: [turns, wheels round, wheels around, wheels about, whirls, faces round, faces about, swings round, swings around, spins round,
         turns on heel]
  turn and look: [turns and looks, "turns, looks", turns to look, turns and sees, "turns, sees", turning and looking,
                  turning and seeing, turns round and looks, turns and regards, turns and faces, turns and stares,
                  turns and gazes]
  turn head: [turns his head, turns her head, turns their heads, turns his eyes, turns her eyes, turns his face,
              turns her face]
  face: [faces, turns to face, confronts, stands facing, wheels on, wheels upon, rounds on]
  turn back: [turns her back, turns his back, turns their backs]
  look: [looks, glances, gazes, stares]
  watch: [watches, regards]
  rise: [rises, arises, gets up, stands up, springs up, jumps up, starts up, leaps up, springs to feet, jumps to feet,
         gets to feet, leaps to feet, starts to feet, scrambles to feet, struggles to feet, staggers to feet,
         scrambles up, bounds up, picks himself up, picks herself up]
  stand: [stands]
  start: [starts]
  be: [is, are]
  feel: [feels, becomes]
  relax: [relaxes, looks away, unfolds arms, unfolds hands, lowers arms, lowers hands]
  take: [takes]
  pick up: [picks up, takes up, snatches up, lifts]
  put: [puts, lays, places, sets]
  give: [gives, hands]
  carry: [carries, brings]
  lead: [leads]
  escort: [escorts, conducts, guides, shows, ushers, wheels, helps, assists, drags, bears, hustles]
  urge: [draws, pulls, pushes, forces, presses, raises, hurls, thrusts, shoves, drives]
  take hand: [takes hand of]
  say: [says]
  perform: [performs]
  die: [dies, is slain, is killed, falls dead]
  stroll: [saunters, ambles]
  hurry: [hastens, strides, bustles]
  run: [rushes, dashes, flies, flees, races]
  tiptoe: [creeps, steals, sneaks]
  stomp: [storms, marches, flounces]
  shuffle: [totters, staggers, stumbles]
  limp: [hobbles]
  sit: [seats himself, seats herself, seat themselves, re-seats himself, re-seats herself, takes seat, resumes seat,
        is seated, are seated, seated, perches, perches himself, perches herself]
  sink: [sinks, drops, throws himself, throws herself, flings himself, flings herself, settles himself, settles herself,
         sets himself, sets herself, settles, subsides, lets himself fall, lets herself fall, flops, plumps, drops down,
         collapses]
  lie: [lies, reclines, stretches himself, stretches herself]
  kneel: [kn, falls on knees, falls to knees, drops to knees, sinks to knees, sinks on knees, goes down on knees,
          goes on knees, gets to knees, gets on knees, gets down on knees, drops on knees, drops on one knee, falls on one knee, goes down on one knee,
          throws himself on knees, throws herself on knees]
  fall: [faints, swoons]
  bow: [takes bow]
  curtsy: [curtseys]
  shrug: [shrugs shoulders]
  nod: [nods head]
  wave: [waves hand]
  point at: [points]
  hold out: [holds out hand, holds out hands, offers hand, extends hand]
  fold arms: [crosses arms]
  hands on hips: [puts hands on hips]
  shake hands: [shakes hands]
  embrace: [hugs, throws arms round, throws arms around]
  strike: [slaps, hits]

# Past participles that do not end in -ed, under the verb as it follows "she".
participles:
  goes: [gone]
  comes: [come]
  rises: [risen]
  arises: [arisen]
  gets: [got]
  sits: [sat]
  stands: [stood]
  kneels: [knelt]
  runs: [run]
  leaves: [left]
  withdraws: [withdrawn]
  draws: [drawn]
  sinks: [sunk]
  falls: [fallen]
  springs: [sprung]
  creeps: [crept]
  steals: [stolen]
  throws: [thrown]
  flings: [flung]
  takes: [taken]
  leads: [led]
  brings: [brought]
  shows: [shown]
  bears: [borne]

# How someone walks. The meaning is a gait.
manners:
  hurry: [quickly, hurriedly, hastily, briskly, rapidly, swiftly, fast, in a hurry, in haste, hurrying]
  stroll: [slowly, idly, leisurely, lazily, strolling]
  run: [running, at a run, rushing]
  tiptoe: [on tiptoe, on tip-toe, stealthily, noiselessly]
  stomp: [heavily]
  shuffle: [feebly, shuffling]
  stiff-legged: [stiffly]
  limp: [limping, with a limp]

# The meaning is a mood.
tones:
  calm: [calmly, coolly, composedly, serenely]
  happy: [happily, gaily, cheerfully, cheerily, joyfully, joyously, merrily, delighted, laughing, laughs, smiling, smiles,
          with a smile, with a laugh, brightly, beaming, gleefully, pleased, radiant]
  sad: [sadly, mournfully, sorrowfully, weeping, weeps, sobbing, sobs, in tears, tearfully, gloomily, despairingly,
        in despair, sighing, sighs, with a sigh, miserably, dejectedly]
  angry: [angrily, furiously, furious, indignantly, indignant, irritably, irritated, crossly, fiercely, in a rage, hotly,
          annoyed, enraged, savagely, vehemently, exasperated]
  afraid: [fearfully, frightened, terrified, in terror, alarmed, in alarm, nervously, anxiously, timidly, trembling,
           in horror, horrified, uneasily]
  surprised: [astonished, amazed, startled, in amazement, in astonishment, in surprise, with surprise, astounded]
  proud: [proudly, haughtily, loftily, grandly, triumphantly, pompously, with dignity]
  tired: [wearily, weary, exhausted, yawning, yawns, sleepily]

# Words that lead to a place or a person, or that show a way by themselves.
links:
  to: [to, as far as, over to, across to, round to, around to, back to, close up to, right up to]
  to meet: [to meet, to greet, to welcome]
  toward: [toward, towards, in the direction of]
  at: [at]
  "on": ["on", upon, astride, onto, on to, on top of]
  in: [in, inside, in there]
  into: [into]
  by: [by]
  through: [through, via]
  from: [from, away from, back from, out from]
  beside: [beside, near, next to, close to, close by, alongside, by the side of, at the side of]
  nearer: [nearer, closer, close, nearer to, closer to]
  together: [closer together, nearer together, close together]
  behind: [behind, back of, to the back of]
  before: [before, in front of, front of, ahead of, opposite, opposite to]
  above: [above, upstage of, us of, u of]
  below: [below, downstage of, ds of, d of]
  left of: [left of, l of, stage left of, sl of]
  right of: [right of, r of, stage right of, sr of]
  between: [between]
  against: [against]
  with: [with, accompanied by, together with, along with, on the arm of, leaning on the arm of]
  followed by: [followed by, attended by, preceded by, pursued by, supported by, escorted by, led by]
  after: [after]
  for: [for]
  without: [without]
  up: [up]
  down: [down]
  out: [out, outside, out of]
  "off": ["off", offstage, off stage, behind the scenes]
  onstage: [onstage, on stage]
  away: [away]
  back: [back, backward, backwards]
  past: [past]
  forward: [forward, forwards, ahead]
  aside: [aside, to one side]
  across: [across, over]
  round: [round, around, about]
  to and fro: [to and fro, up and down, back and forth, backwards and forwards]

areas:
  U: [up, upstage]
  D: [down, downstage]
  L: [left, ps, prompt side]
  R: [right, op, opposite prompt]
  C: [centre, center, middle]

# The clock face, as on a plan with the audience at the bottom. The meaning is an area, and the words come before "o'clock".
hours:
  UC: [12, twelve]
  ULC: [1, one]
  UL: [2, two]
  L: [3, three]
  DL: [4, four]
  DLC: [5, five]
  DC: [6, six]
  DRC: [7, seven]
  DR: [8, eight]
  R: [9, nine]
  UR: [10, ten]
  URC: [11, eleven]

# Body positions. The meaning is in degrees from the audience, toward stage left.
positions:
  0: [ff, full front]
  45: [1/4 l, 1/4 left, quarter left, one quarter left]
  -45: [1/4 r, 1/4 right, quarter right, one quarter right]
  90: [pl, profile left]
  -90: [pr, profile right]
  135: [3/4 l, 3/4 left, three quarter left, three quarters left]
  -135: [3/4 r, 3/4 right, three quarter right, three quarters right]
  180: [fb, full back]

numbers:
  0.5: [half, half a]
  1: [a, an, one]
  2: [two, a couple of]
  3: [three, a few, several, some, divers, certain]
  4: [four]
  5: [five]
  6: [six]
  7: [seven]
  8: [eight]
  9: [nine]
  10: [ten]

# The meaning is a length in metres.
lengths:
  0.01: [cm, centimetres, centimeters]
  0.0254: [inch, inches]
  0.3048: [ft, foot, feet]
  0.5: [step, steps, pace, paces, step or two, pace or two]
  0.9144: [yard, yards]
  1: [m, metre, metres, meter, meters]

# Names for one thing: any of them finds a piece that the set calls by another. You may add meanings here.
# In a script, these are taken for pieces even where the set has none.
pieces:
  sofa: [couch, settee, divan]
  armchair: [arm chair, easy chair]
  chair: []
  rocker: [rocking chair]
  seat: []
  stool: [footstool]
  bench: []
  throne: []
  ottoman: []
  bed: []
  table: []
  desk: [writing table, writing desk, bureau]
  cupboard: [cabinet, closet]
  sideboard: [dresser]
  bookcase: [bookshelf]
  shelf: []
  column: [pillar]
  piano: [pianoforte]
  stove: []
  sink: []
  hook: []
  sill: [window sill, windowsill]
  fireplace: [fire, hearth, mantelpiece, mantel]
  mirror: [looking glass]
  window: [windows]
  door: [doorway, doors]
  gate: []
  stairs: [staircase, stairway]
  platform: [rostrum, dais]
  telephone: [phone]

# A script may call a character by any of these.
callings:
  lawyer: [lawyer, attorney, solicitor, barrister]
  doctor: [doctor, dr, physician]
  parson: [parson, pastor, rector, vicar, clergyman, priest, minister]
  maid: [maid, housemaid, maidservant, parlourmaid]
  policeman: [policeman, constable]

words:
  meanwhile: [meanwhile, at the same time, while, whilst, as]
  then: [and, then, but, next, finally, after which, afterwards, whereupon, until, till]
  filler: [again, very, rather, also, too, now, once more, suddenly, at once, straight, directly, half, half way, halfway, part way, only, quite, extremely,
           completely, together, both, all, first, at last, presently, just, still, abruptly, by the hand, in silence, a moment later,
           after a pause, after a moment, for a moment, a moment, farther, further, side by side, hand in hand, arm in arm, alone, severally,
           by force, almost by force, instead]
  slightly: [a little, slightly, a bit, a little way, somewhat]
  # After a name, these say who is not meant by `They go out`.
  remaining: [is left, are left, remains, remain, stays, stay, alone remains, is alone, are alone]
  # What is done to a piece at arm's length: `goes and opens the door`.
  working: [open, opens, close, closes, shut, shuts, lock, locks, unlock, unlocks, try, tries, answer, answers, look out of,
            looks out of, look out, looks out, look through, looks through]
  # To turn and do one of these is to turn to it.
  seeing: [look, looks, looking, see, sees, seeing, face, gazes, stares, watches, examines, surveys, studies,
           speak, speaks]
  # What follows one of these may not happen.
  doubt: [as if, as though, as one, like, if, not, never, about to, tries to, trying to, starts to, before, without,
          would, heard, seems, seeming]
  everyone: [all, everyone, every one, everybody, omnes, they all, all of them]
  the others: [the others, the rest, all the others, all the rest]
  both: [both, they both, the two, both of them]
  except: [but, except, save, except for]
  room: [room, stage]
  floor: [floor, ground]
  front: [front, audience, house]
  rear: [back, rear, background]
  seconds: [s, sec, secs, second, seconds]
  o'clock: [o'clock, o’clock, oclock, o clock]
  degrees: [°, degrees, deg]
  aside: [aside, apart, to himself, to herself, sotto voce]
  unseen: [within, "off", offstage, off stage, unseen, outside, without, from outside, from within, behind the scenes,
           from the next room, from below, from above, from upstairs, from the hall, o s, v o, voice]
  # Going into one of these is an exit.
  elsewhere: [room, hall, house, garden, kitchen, bedroom, study, library, corridor, passage, street, yard, cellar,
              parlour, parlor, office, conservatory, lobby, scullery, pantry, nursery, attic, vestibule, anteroom, hallway,
              upstairs, downstairs, indoors, outdoors, home, wings]
  # In `the edge of the table`, the table is meant.
  part: [edge, end, side, corner, foot, head, top, bottom, arm]
  # Dropped from a piece's name.
  adjective: [small, little, big, large, open, closed, old, same, nearest, own, low]
  # Never a piece or a prop.
  intangible: [hand, hands, arm, arms, head, face, eyes, eye, feet, foot, knee, knees, heel, shoulder, shoulders, neck,
               lips, breast, heart, hair, finger, fingers, cheek, forehead, brow, side, voice, breath, point, subject, end,
               rescue, attack, matter, question, idea, thought, word, words, moment, time, way, other, others, rest,
               truth, past, occasion, situation, surface, last, first, silence, sound, look, laugh, smile, pause, place,
               task, work, conversation, story, defence, defense, effect, tone, air, manner, direction, distance,
               part, pieces, kiss, glance, push, shove, blow, pat, squeeze, cry, sigh, start, shrug, nod, sign, signal,
               answer, order, advice, chance, lead, hint, pocket, pockets, lap, waist, elbow, elbows, chin, leg, legs,
               wrist, stage, floor, attention, consent, permission, opinion, blessing, promise, love, mind, life,
               present, future, earth, theme, topic, breach, spirit, wonder, grievance, argument, problem, charge, mood,
               feeling, memory, facts, fact, beginning, issue, challenge, bait, defensive, offensive, senses, fray,
               day, year, dream, youth, worry, trouble, doubt, fear, hope]
  # Those who may come on without being in the cast.
  extra: [lord, lady, attendant, servant, soldier, guard, officer, gentleman, gentlewoman, messenger, citizen, page, maid,
          footman, butler, waiter, porter, murderer, witch, musician, courtier, knight, senator, sailor, peasant, villager,
          guest, workman, policeman, man, woman, girl, boy, child, nurse, doctor, priest, herald, follower, player, fairy,
          ghost, apparition, spirit, cook, housemaid, maidservant, manservant, stranger, captain, watchman, dancer, student,
          king, ambassador, mourner, masker, reaper, nymph, mariner, huntsman, shepherd, noble, nobleman, tribune, sewer,
          labourer, clerk, constable, visitor, neighbour, neighbor]
  # A body of soldiers, and one of attendants.
  soldier: [army, forces, troops]
  attendant: [retinue]
  # Those who are called by one of these go by this pronoun.
  he: [man, boy, gentleman, father, uncle, husband, brother, son, nephew, grandfather, grandson, lad, fellow]
  she: [woman, girl, lady, mother, aunt, wife, sister, daughter, niece, grandmother, granddaughter]
  # May come before a name without making it someone else's.
  title: [king, prince, duke, sir, judge, senator, professor, dr, mr, colonel, general, major, canon, uncle, aunt, old, young]
  # These appear and vanish.
  ghost: [ghost, apparition, spirit, phantom, spectre, specter]
