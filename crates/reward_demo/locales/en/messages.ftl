### The game's words in English. Names from the tables and from the game's RON files stay in those.
###
### LOWER, UPPER and CAPITAL change a name's case. SINGULAR takes the "s" off a currency's name.

## Languages, lists and keys

language-name = English
between-items = { ", " }
between-sentences = { " " }
between-all = { " and " }
between-either = { " or " }
between-costs = { " and " }
labelled = { $label }: { $text }
key-space = Space
key-enter = Enter
key-left = Left
key-right = Right

## Modes and the title screen

floor = Floor { $number }
region = Region { $number }
level = Level { $level }
mode-dungeon = Dungeon
mode-dungeon-tagline = Three floors, one life, and a dragon at the bottom.
mode-gauntlet = Gauntlet
mode-gauntlet-tagline = Every door shows its prize. Help this run, or all the runs to come?
mode-abyss = Abyss
mode-abyss-tagline = A hundred floors of waves and loot. Go down, come back, and go deeper.
title-builds = Builds: { $builds }
title = Spoils below
title-run-waits = { $name } (a run waits)
title-mode-key = M changes the mode
title-seed = Seed
title-seed-hint = random
title-bad-seed = A seed is a whole number.
title-continue = Continue: { $saved }
title-new-run = New run

## Saves and notices

save-place = { LOWER($floor) }
save-cost = What it has earned to keep is banked, and all else is lost.
save-run = { $hero }, { $place }
notice-unreadable-save = The save cannot be read. It is left as it is, and nothing new is saved.
notice-cannot-save = The game cannot be saved.
save-in-camp = in the camp
save-cost-in-fight = Leaving in mid-fight counts as a death: it costs experience, and what lies on the ground.
save-cost-abyss = Levels, coins and the gear in the bag are banked.
notice-bad-reload = The tables have a mistake. Play goes on with the last good ones.
notice-bad-tables = The tables did not load. Fix them, and the game will start.
notice-bad-figures = The figures of combat have a mistake. Play goes on with the last good ones.
notice-reloaded = Reward tables reloaded
notice-dismiss = Dismiss

## The pause menu

menu-paused = Paused
menu-resume = Resume
menu-to-title = Save, and go to the title
menu-retreat = Retreat, and end this run
menu-quit = Save, and quit
menu-quit-unsaved = Quit without saving
menu-unmute = Turn the sound on
menu-mute = Mute
menu-no-sound = For sound, run with `--features sound`.
menu-end-run = End this run?
menu-end-won = The last boss is dead, so it ends in victory.
menu-end-cost = What is kept is banked, and all else is lost.
menu-end-yes = End it
menu-end-saved = End the saved run?
menu-start-new = Start a new run
menu-start-seed = Start seed { $seed }
menu-end-no = Keep it

## Rewards and prices

reward-label-exp = experience
reward-label-heal = healing
gear-name = { $whole }
reward-currency =
    { $amount ->
        [one] { $amount } { LOWER(SINGULAR($name)) }
       *[other] { $amount } { LOWER($name) }
    }
reward-stat = { $change } { LOWER($name) }
reward-exp = { $amount } experience
reward-heal = Heal { $amount }
reward-heal-percent = Heal { $amount }%
reward-offer = A choice
reward-several = { $amount } × { $name }
price-free = Free
price-buy-back = Buy back: { $cost }
price-sale = Sale: { $cost }, was { $full_price }

## Refusals

excuse-full-health = Your health is full
excuse-already-paid = Nothing is left
excuse-cannot-afford = You cannot afford that
excuse-no-effect = Of no use to you now
excuse-locked = Not open to you
excuse-no-room = Your bag is full
excuse-nothing-else = There is nothing else to show
refused = Refused: { $reason }
refusal = { $english }

## The faces of cards and rewards

face-kept = Kept between runs
face-choose-card = You choose which.
face-custom = { CAPITAL($name) }
face-stays = Stays at { $before }
face-from-to = From { $before } to { $after }
face-rank-up = { $name }, rank { $held } to { $rank }
face-rank = { $name }, rank { $rank }
face-now = Now: { $rules }
face-build = { $build } build
face-build-held = { $build } build: you hold { $pieces }
face-stat-change = { $name } { $before } to { $after }
face-boon = Boon of { $god }

## The log and floating text

log-healed = Healed { $amount }
log-new-card = New card: { $name }
log-gained = Gained: { $name }
log-plus = +{ $name }
log-used-up = { $name } is used up
log-sold = Sold { $name }
log-lost = Lost { $name }
log-spent = Spent { $name }
log-level = You reach level { $level }!
log-chest = It leaves { $chest }
log-empty-offer = There is nothing left to choose from
log-achievement = Achievement: { $name }
log-no-room = No room for: { $name }
float-blocked = Blocked
float-health = +{ $n } health
float-learned = Learned { $name }
float-critical = Critical! -{ $n }
float-level = Level { $level }!
float-attack = +{ $n } attack
float-max-health = +{ $n } max health

## The sidebar

hud-inspector = F1 shows the odds and rolls behind the loot.
hud-seed = Seed { $seed }
hud-deck = Deck ({ $cards })
gear = Gear
hud-gear = Gear ({ $used }/{ $slots })
hud-menu = Menu
hud-pity = { $name }: { $percent }% next, { $misses } missed
health = Health { $health } / { $max }
hud-level-pending = Level up after this fight!
hud-experience = Experience { $points } / { $cost }
hud-highest-level = Highest level
curios-rules = Rules
curios-attributes = Attributes
curios-resources = Resources

## Offers, shops and the deck

dialog-empty = Nothing is left.
shop-leave = Leave
shop-sell = Sell
shop-purse = You have { $gold } gold
offer-title = Choose one
offer-subtitle = The others are lost.
offer-token-title = Choose a token
offer-token-subtitle =
    { $tokens ->
        [one] { $tokens } token left. The one you take leaves the pool for good.
       *[other] { $tokens } tokens left. The one you take leaves the pool for good.
    }
offer-chance = In { $percent }% of such offers
offer-skip = Skip
offer-reroll = Reroll ({ $rerolls } left)
offer-hide-odds = Hide odds
offer-odds = Odds
offer-nothing = Nothing
offer-also = and { $reward }
offer-token-tier = { UPPER($tier) }, { $alike } in the pool
shop-sold = Sold
shop-selling = Choose one to sell. The latest can be bought back for the same price.
shop-back = Back
sell-for = Sell for { $price }
deck-upgrade = Upgrade a card
deck-remove = Remove a card
log-upgraded = { $name } upgraded
log-removed = { $name } removed
deck-count =
    { $cards ->
        [one] { $cards } card, as it would play now.
       *[other] { $cards } cards, as they would play now.
    }
deck-title = Your deck
deck-upgrade-hint = Choose one. Its bottom line is what it becomes.
deck-remove-hint = Choose one. A thin deck draws its best cards more often.
close = Close
choice-move-keys = Up and Down move the numbers.
deck-cancel = Back, and pay nothing
deck-give-up = Change none

## The summary

victory = Victory!
summary-died = You died
summary-retreated = You retreated
summary-kills = Kills: { $kills }
summary-gold = { $earned } gold earned, { $left } left
summary-picks = Picks: { $picks }
banked = Banked
achievements = Achievements
summary-to-title = To the title
summary-run = { $hero }. Seed { $seed }.
summary-run-slain = { $hero }. Seed { $seed }. Slain by: { $killer }.
summary-none = None this time.

## Card fights

log-slain = Slain by: { $name }
log-defeated = { $name } defeated
log-fled = { $name } got away
card-strike = { $n } damage
card-pierce = { $n } piercing
card-spell = { $n } magic
card-block = Block { $n }
card-heal = Heal { $n }
card-poison = Poison { $n }
card-draw = Draw { $n }
card-mana = +{ $n } mana
card-rage = +{ $n } attack
card-stun = Stun
card-once = Once a fight
card-actions =
    { $n ->
        [one] +{ $n } action
       *[other] +{ $n } actions
    }
card-repeated = { $times } × { $effect }
card-upgraded = { $name } +{ $upgrades }
intent-hit = Attacks for { $n }
intent-flurry = Attacks for { $times } × { $n }
intent-hex = Hexes for { $n }, past armour
intent-drain = Drains { $n }
intent-guard = Blocks { $n }
intent-enrage = Gains { $n } attack
intent-escape = Runs away
fight-mark = { $name } { $value }
fight-you = You
fight-armour = Armour
fight-block = Block
fight-rage = Rage
fight-poison = Poison
fight-lost = You fall
fight-escaped = It got away
fight-stunned = Stunned
fight-spoils = Spoils
fight-continue = Continue
fight-end-round = End round
foe-with-level = { $name }, level { $level }
fight-round = Round { $round }
fight-actions = Actions { $actions }
fight-mana = Mana { $mana } / { $max }
fight-mana-tip = One point comes back each round.
fight-piles = { $left } to draw, { $discarded } discarded

## The rules of card fights

rule = { $occasion }: { $result }.
rule-if = { $occasion }, if { $condition }: { $result }.
rule-occasion =
    { $every ->
        [1] Each { $event }
       *[other] { NUMBER($every, type: "ordinal") ->
            [one] Every { $every }st { $event }
            [two] Every { $every }nd { $event }
            [few] Every { $every }rd { $event }
           *[other] Every { $every }th { $event }
        }
    }
rule-on-fight = fight
rule-on-round = round
rule-on-round-end = round's end
rule-on-hit = hit
rule-on-critical = critical hit
rule-on-spell = spell
rule-on-free-card = free card
rule-on-block = time you block
rule-on-poison = time you poison
rule-on-draw = extra card drawn
rule-on-struck = blow at you
rule-on-kill = kill
rule-damage = deal { $amount } damage
rule-block = gain { $amount } block
rule-heal = regain { $amount } health
rule-poison = add { $amount } poison
rule-draw = draw { $amount }
rule-actions =
    { $amount ->
        [one] gain { $amount } action
       *[other] gain { $amount } actions
    }
rule-mana = gain { $amount } mana
rule-rage = gain { $amount } attack for the fight
rule-bleed = lose { $amount } health
rule-damage-share = deal { $amount }% of { $measure } as damage
rule-block-share = gain { $amount }% of { $measure } as block
rule-heal-share = regain { $amount }% of { $measure } as health
rule-poison-share = add { $amount }% of { $measure } as poison
rule-draw-share = draw { $amount }% of { $measure } as cards
rule-actions-share = gain { $amount }% of { $measure } as actions
rule-mana-share = gain { $amount }% of { $measure } as mana
rule-rage-share = gain { $amount }% of { $measure } as attack for the fight
rule-bleed-share = lose { $amount }% of { $measure } as health
rule-if-poisoned = the monster is poisoned
rule-if-below-half = the monster is below half health
rule-if-blocking = you have block
rule-of-block = your block
rule-of-poison = its poison
rule-of-attack = your attack

## The dungeon

dungeon-copies = { $copies }{ "\u00A0" }{ $card }
floor-named = Floor { $number }: { $name }
dungeon-hero = { $class }, { LOWER($difficulty) }
dungeon-crowded = There was no room for { $left_out } of its buildings
dungeon-mimic = The chest has teeth!
dungeon-spent = Nothing is left here.
dungeon-surprise = a surprise
dungeon-pays = Pays { $rewards }
class = Class
dungeon-difficulty = Difficulty
dungeon-nothing-banked = Keystones, achievement points and magic items are kept when a run ends. Each floor's reliquary takes the first two.
dungeon-goal-stairs = Take the stairs when you are ready.
dungeon-goal-boss = Find the boss.
dungeon-hint = { $goal }    Click, or use the arrow keys or WASD, to walk into things.
dungeon-foe-health = { $health } health
dungeon-exit = The way out
dungeon-exit-tip = Ends the adventure in victory.
dungeon-stairs = Stairs down
dungeon-stairs-tip = There is no way back up.
chest-title = Treasure
chest-subtitle = All of it is yours.
chest-take = Take

## The gauntlet

gauntlet-hero = { $weapon }, heat { $heat }
gauntlet-challenge = A challenge: win unhurt, or get nothing
gauntlet-spurned = { $god } will not be spurned
gauntlet-challenge-lost = Hurt: the challenge is lost
door-of-god = { $name } of { $god }
door-times = { $title } × { $times }
door-warning = { $room }. { $warning }
door-reroll = Reroll ({ $rerolls })
door-wares = Wares
door-tally =
    { $rooms ->
        [one] Blue doors pay what you keep: { $blue } of { $rooms } room so far.
       *[other] Blue doors pay what you keep: { $blue } of { $rooms } rooms so far.
    }
prize-in-time = If you win by round { $rounds }
prize-too-slow = Lost: too slow
prize-hurt = Lost: you were hurt
prize-unhurt = Only if you win unhurt
prize-winner = For the winner
wager-trove = The trove
wager-rival = A rival's heart
wager-won = { $prize } is yours
wager-lost = { $prize } is lost: too slow
camp-orders = Orders
camp-talents = Talents
camp-work-orders = Work orders
camp-weapon = Weapon
camp-bounties = Bounties left: { $left }
camp-heat = Heat
camp-less = Less
camp-more = More
camp-no-heat = More heat: stronger monsters, richer doors, new bounties.
camp-high-heat = Monsters are { $stronger }% stronger. Prizes are those of heat { $heat }.
camp-some-heat = Monsters are { $stronger }% stronger, and blue doors pay more.
camp-keepsake = Keepsake
camp-no-keepsake = None
camp-keepsake-worn = Your first boon is from { $name }. { $about }
camp-keepsake-hint = A keepsake decides the god of your first boon. K changes it.
camp-talent-rank = { $name } { $rank }
camp-highest-rank = Highest rank
camp-shut = After this run
trial-take = Take this boon first
trial-subtitle = The god you spurn will fight you. Win, and that boon is yours too.
trial-title = Trial of the gods
trove-fight = Fight for it
trove-open = Open the trove
trove-title = A trove
trove-subtitle = It comes on top of the room's reward.
trove-leave = Leave it
keepsake-worn = Worn
keepsake-used = Worn before
keepsake-wear = Wear
keepsake-title = Keepsakes
keepsake-subtitle = Your next boon is from the god whose keepsake you put on.
keepsake-leave = Go on as you are
trove-terms =
    { $rounds ->
        [one] Beat its keeper within { $rounds } round, and its gold is yours.
       *[other] Beat its keeper within { $rounds } rounds, and its gold is yours.
    }

## The abyss: the log and the field

abyss-cleared = Floor { $floor } is cleared in { $seconds } s
abyss-left-behind = Left behind, for a full bag: { $drops }
abyss-new-skill = New skill: { $name }
abyss-companion = A wolf joins you
abyss-boss-arrives = { $boss } arrives
abyss-quest-done = Quest done: { $name }
remark-crumbled = Crumbled
remark-break = Break!
remark-dodged = Dodged
remark-doused = Doused
remark-stamped-out = Stamped out
remark-shattered = Shattered!
remark-risen = Risen!
ally-minion = Minion
ally-turret = Turret
ally-frost-tower = Frost tower
ally-healer = Healer
ally-companion = Companion
balk-blocked = No way through
balk-no-core = It takes a core
balk-no-target = Nothing in range
balk-not-learned = Not learned yet
balk-not-ready = Not ready
balk-no-energy = Not enough energy
quoted = "{ $line }"
cry-charge = Charges
cry-split = Splits
cry-shield = Shielded
cry-repair = Mends
cry-kite = Backs off
cry-blink = Blinks
cry-stealth = Vanishes
cry-explode = Fuse lit!
cry-snare = Throws a net
cry-curse = Curses
cry-revive = Will rise
cry-mirage = Mirage!
habit-charge = Charge: dashes, and speeds up.
habit-split = Split: dies into smaller copies.
habit-shield = Shield: takes little damage while it glows.
habit-repair = Repair: heals if it is left alone.
habit-kite = Kite: backs away from you.
habit-blink = Blink: appears behind you.
habit-stealth = Stealth: once hurt, it is seen only from close by, and hits harder.
habit-explode = Explode: run, stun it or kill it before the fuse ends.
habit-snare = Snare: throws a net that slows you.
habit-curse = Curse: its blows weaken you.
habit-revive = Revive: rises again unless you stamp on its circle.
habit-mirage = Mirage: makes doubles when hurt.
tip-crystal = Shield crystal
tip-crystal-about = Waves come while it stands. Walk into it with a core.
tip-circle = Revival circle
tip-circle-about = Step on it, or the monster rises again.
tip-ground = On the ground
tip-broken = Shield broken: stunned, and takes more damage
tip-elite = { $name }, elite
tip-unpaid = { $name }, which pays nothing
tip-enchanted = enchanted { $material }
tip-figures = Health { $health } / { $max }, attack { $attack }
tip-shield = Shield { $points } / { $max }
tip-armour = Takes { $percent }% less: { $worn }
banner-boss = { $name }   { $health } / { $max }
banner-deeper = Go down to floor { $next }
banner-retreat = Retreat with it all
objective-closed = Cleared! Level up to go deeper.
objective-bag-full = Cleared! Your bag is full.
objective-cleared = Cleared! The loot comes along.
objective-circles = Stamp out the circles before the dead rise.
objective-finish = No more waves will come. Finish them.
objective-no-core = Waves come while a crystal stands. Monsters drop the cores that break them.
objective-core = You hold a core: walk into a crystal to break it.
banner-wave = Wave { $wave }
banner-wave-next = Wave { $wave }, next in { $seconds } s
banner-milestones = { $now }. At wave { $wave }: { LOWER($milestones) }

## The abyss: skills and summons

summon-slots = { $about } Summon slots: { $used } of { $slots } in use.
hotbar-energy = Energy { $energy } / { $max }
hotbar-energy-shield = Energy { $energy } / { $max }      Shield { $shield } / { $max_shield }
hint-manual-long = take control again
hint-manual = take control
hint-auto-long = let the hero fight by itself
hint-auto = auto-fight
hint-move-long = or click to move. Time waits for you
hint-move = move
hint-attack-long = or click a monster to attack
hint-attack = attack
hint-wait-long = wait a second
hint-wait = wait
skill-cost = { $energy } energy, every { $seconds } s.
skill-unlearned = Learned at a wave milestone.
skill-dash =
    { $dash ->
        [one] Dash up to { $dash } tile.
       *[other] Dash up to { $dash } tiles.
    }
skill-leap =
    { $tiles ->
        [one] Leap back { $tiles } tile.
       *[other] Leap back { $tiles } tiles.
    }
skill-one = { $power }% of attack to one monster within { $range }.
skill-around = { $power }% of attack to each monster within { $range }.
skill-chain =
    { $targets ->
        [one] { $power }% of attack to { $targets } monster.
       *[other] { $power }% of attack to each of { $targets } monsters.
    }
skill-knockback = Knocks back.
skill-burn = Burns for { $lasts } s.
skill-slow = Slows for { $lasts } s.
skill-guard = Take { $amount }% less damage for { $lasts } s.
skill-absorb = Absorbs { $amount } damage within { $lasts } s.
skill-rend = +{ $amount } break for { $lasts } s.
skill-haste = +{ $amount }% speed for { $lasts } s.
summon-turret = Deals { $damage } damage every { $seconds } s.
summon-frost-tower = Slows monsters within { $range }.
summon-healer = Heals you and your allies within { $range } by { $health }, every { $seconds } s.
summon-minion = A golem with { $health }% of your health and { $attack }% of your attack.

## The abyss: the rules of talents and uniques

talent-by-chance = { $occasion }: { $chance }% chance to { $result }.
talent-on-skill-hit = Each hit of { $skill }
talent-monster-any = a monster
talent-monster-burning = a burning monster
talent-monster-slowed = a slowed monster
talent-monster-poisoned = a poisoned monster
talent-monster-stunned = a stunned monster
talent-monster-ordinary = an ordinary monster
talent-monster-mighty = an elite or a boss
talent-monster-melee = a melee monster
talent-on-hit = Hitting { $monster }
talent-on-critical = A critical hit on { $monster }
talent-on-struck = When { $monster } strikes you
talent-on-kill = Killing { $monster }
talent-on-break = Breaking { $monster }'s shield
talent-on-skill = Each skill
talent-on-wave = Each wave
talent-on-second = Each second
talent-target = it
talent-targets = all within { $range }
talent-more = deal { $amount }% more
talent-dodge = dodge
talent-damage = deal { $amount }% of attack to { $whom }
talent-leap = deal { $amount }% of attack to another monster
talent-burn = burn { $whom } for { $amount } s, at { $power }% of attack a second
talent-slow = slow { $whom } for { $amount } s
talent-poison = give { $whom } { $amount } poison, up to { $stacks }. Each deals { $power }% of attack a second
talent-chip = take { $amount }% off the shield of { $whom }
talent-heal = heal { $amount }% of max health
talent-absorb = absorb damage, up to { $amount }% of max health
talent-energy = gain { $amount } energy
talent-cleanse = shake off nets and curses

## The abyss: the camp

abyss-camp = The camp
tab-forge = Forge
tab-recipes = Recipes
tab-contracts = Contracts
tab-quests = Quests
descend = Descend
descend-for = Descend for { $toll }
descend-floor = Start on floor
descend-opens = { $floor } opens at level { $level }
class-reach = Reach { $reach }
class-reach-tough = Reach { $reach }, takes { $toughness }% less damage
guide = How a descent goes
guide-crystals = Waves come until the floor's crystals are broken. Each takes a core, which monsters drop.
guide-shields = Hits wear down a monster's yellow shield bar. Broken, it is stunned and takes double damage.
guide-waves = Waves bring skills, a companion and gear. Each floor ends with a talent card.
guide-retreat = After each floor, go deeper or retreat. Dying costs some experience, and what lies on the ground.
contracts-none = These tables have no contracts.
contracts-signed = Signed: { $used } of { $slots }
contracts-about = Each is a gain with a curse, and holds until you release it. Levels open more slots.
contract-release = Signed. Release it
contract-sign = Sign
contract-no-slot = No free slot
recipes-none = These tables have no recipes.
quest-daily = Daily
quest-tutorial = Tutorial
quest-once = Once
quest-done = Done
quest-exp = { $amount } exp
quest-prize = { LOWER($name) }

## The abyss: gear

piece-no-affixes = No affixes
between-bonuses = { ",  " }
piece-in-place-of = In place of your { LOWER($worn) }:
piece-rule-lost = Its unique rule is lost
piece-no-change = No change
gear-subtitle = Changing gear takes no time. Up and Down choose a piece. The forge is in the camp.
gear-none = These tables have no gear.
gear-worn = Worn
gear-bare = No { $slot }
gear-bag = Bag
gear-bag-slots = Bag: { $used } of { $slots }
gear-sell-junk = Sell { $pieces } { LOWER($rarities) } for { $price }
gear-hint = Monsters drop gear, and waves and quests give more.
gear-take-off = Take off
gear-wear = Wear
gear-sell = Sell for { $price }
forge-reforge = Reforge for { $cost }
forge-about = It keeps its slot and rarity, and all its affixes are rolled again.
forge-had-none = It had no affixes.
forge-had = It had { $bonuses }.
forge-affix = Affix
forge-chance = Chance
forge-mean-cost = Mean cost to get it

## The abyss: the title screen and the summary

abyss-places = What waits below
abyss-hero = Your hero
abyss-pieces = Gear: { $pieces }
abyss-about = A run begins in the camp, where you choose a class, gear and contracts. Levels, gear, coins and keys outlast it, even if you die. Every tenth floor has a boss, and deeper floors open as you gain levels.
descent-died = The abyss took you
descent-returned = Back with the spoils
descent-waves = Waves: { $waves }
descent-fleeting = Earned for this descent only
descent-quests = Quests done
descent-to-camp = To the camp
descent-floors = Floor { $first } to { $last }
descent-levels = Level { $first } to { $last }
descent-death = What death cost
descent-death-about = A share of the way to the next level, and all that still lay on the ground.
