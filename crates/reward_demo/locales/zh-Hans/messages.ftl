### The game's words in Simplified Chinese. The translation is a model's, and no native speaker has reviewed it.
###
### Terms: curio and relic 奇物, boon 祝福, token 徽记, build 流派, run 冒险, reroll 重掷, block 格挡,
### armour 护甲, shield 护盾, keepsake 信物, heat 热度, affix 词缀. After an edit, run `.ci/font`.

## Languages, lists and keys

language-name = 中文
between-items = 、
between-sentences = { "" }
between-all = 和
between-either = 或
between-costs = { " + " }
labelled = { $label }：{ $text }
key-space = 空格
key-enter = 回车
key-left = 左
key-right = 右

## Modes and the title screen

floor = 第 { $number } 层
region = 第 { $number } 区
level = 等级 { $level }
mode-dungeon = 地牢
mode-dungeon-tagline = 三层地牢，一条性命，最深处有巨龙等候。
mode-gauntlet = 闯关
mode-gauntlet-tagline = 每扇门都标明了奖励。是顾眼前，还是图长远？
mode-abyss = 深渊
mode-abyss-tagline = 百层深渊，怪潮与战利品不断。下去，归来，再往更深处。
title-builds = 流派：{ $builds }
title = 地底夺宝
title-run-waits = { $name }（有存档）
title-mode-key = 按 M 切换模式
title-seed = 种子
title-seed-hint = 随机
title-bad-seed = 种子必须是整数。
title-continue = 继续：{ $saved }
title-new-run = 新的冒险

## Saves and notices

save-place = { $floor }
save-cost = 可保留的收获将存入仓库，其余全部失去。
save-run = { $hero }，{ $place }
notice-unreadable-save = 存档无法读取。原文件保持不动，新的进度也不会保存。
notice-cannot-save = 无法保存游戏。
save-in-camp = 营地
save-cost-in-fight = 战斗中途离开视同死亡：会损失经验和地上的掉落。
save-cost-abyss = 等级、深渊币和背包里的装备都会保留。
notice-bad-reload = 奖励表有误，游戏将沿用上一份正确的表。
notice-bad-tables = 奖励表加载失败，修正后游戏即可开始。
notice-bad-figures = 战斗数值有误，游戏将沿用上一份正确的数值。
notice-reloaded = 奖励表已重新加载
notice-dismiss = 关闭

## The pause menu

menu-paused = 暂停
menu-resume = 继续游戏
menu-to-title = 保存并返回标题
menu-retreat = 撤退并结束本次冒险
menu-quit = 保存并退出
menu-quit-unsaved = 不保存直接退出
menu-unmute = 打开声音
menu-mute = 静音
menu-no-sound = 如需声音，请加上 `--features sound` 运行。
menu-end-run = 结束本次冒险？
menu-end-won = 最终首领已被击败，本次冒险将以胜利告终。
menu-end-cost = 可保留的收获将存入仓库，其余全部失去。
menu-end-yes = 结束
menu-end-saved = 结束已保存的冒险？
menu-start-new = 开始新的冒险
menu-start-seed = 以种子 { $seed } 开始
menu-end-no = 保留

## Rewards and prices

reward-label-exp = 经验
reward-label-heal = 治疗
gear-name = { $prefix }{ $rarity }{ $noun }{ $suffix }
reward-currency = { $amount } { $name }
reward-stat = { $name } { $change }
reward-exp = { $amount } 经验
reward-heal = 治疗 { $amount }
reward-heal-percent = 治疗 { $amount }%
reward-offer = 一次选择
reward-several = { $name } × { $amount }
price-free = 免费
price-buy-back = 回购：{ $cost }
price-sale = 特价：{ $cost }，原价 { $full_price }

## Refusals

excuse-full-health = 生命值已满
excuse-already-paid = 什么都不剩了
excuse-cannot-afford = 你付不起
excuse-no-effect = 眼下对你没有用
excuse-locked = 尚未对你开放
excuse-no-room = 背包已满
excuse-nothing-else = 没有别的选项了
refused = 无法执行：{ $reason }
refusal =
    { $key ->
        [no_looter] 角色已不存在
        [missing_component] 目标已不存在，或缺少 { $component }
        [no_tables] 奖励表尚未加载
        [missing_section] 奖励表缺少 { $section } 部分
        [unknown] 奖励表中没有 { $id }
        [bad_multiplier] { $name } 为 { $value }，但必须是有限的非负数
        [out_of_range] { $value } 超出了范围
        [cannot_afford] 需要 { $needed } { $subject }，但只有 { $held }
        [cannot_spend] { $subject }不能用于支付
        [already_paid] 奖励已经发放过了
        [offer_closed] 这次选择已经结束
        [door_closed] 这扇门已经关闭
        [door_fixed] 这扇门的奖励是固定的
        [door_count] 一个房间只能有 1 至 { $most } 扇门，而不是 { $count } 扇
        [nothing_else_to_show] 没有别的选项了
        [room_unclaimed] 房间的奖励尚未领取或放弃
        [nothing_to_claim] 这个房间没有可领取的奖励
        [not_the_patron] { $patron } 不是这个房间的神明
        [full_health] 生命值已满
        [full_wallet] { $subject }已达上限
        [locked] 不满足条件 { $condition }
        [highest_rank] { $subject }已是最高等级
        [no_price] { $subject }没有定价
        [no_piece] 没有编号为 { $piece } 的装备
        [cannot_reforge] 这种品质的装备无法重铸
        [no_free_slot] { $slots } 个契约栏位都已占用
        [floor_closed] 第 { $floor } 层尚未开放，目前最深可到第 { $deepest } 层
        [run_over] 冒险已经结束
        [roll_too_long] 掉落表 { $table } 的计算量超出上限
        [chain_too_deep] 连锁请求超出上限
        [request_too_long] 请求的计算量超出上限
        [no_effect] 不会有任何效果
        [no_target] 需要先选择目标
        [no_room] 没有空间放下{ $subject }
        [holds_most] { $subject }已达持有上限
        [not_wanted] 商店不收购{ $subject }
        [cannot_hand_over] { $subject }不能丢弃或赠送
        [faulty_store] { $subject }的库存数量有误
        [exchange_count] 一次只能兑换 1 至 { $most } 份，而不是 { $count } 份
        [bad_formula] { $table } 中的公式 { $formula } 算不出有限的数
        [too_many_rolls] 一次抽取 { $count } 回超出上限
        [does_not_add_up] { $subject }无法合并结算
        [not_yours] 这是别人的战利品
        [bidding_open] 队伍仍在竞拍
        [bidding_closed] 竞拍未在进行
        [no_trade] 当前没有交易
        [already_trading] { $looter } 正在交易中
        [trade_changed] 交易内容已变更
        [partner_cannot_trade] { $looter } 缺少物品或背包空间
        [too_many_goods] 一方最多放入 { $most } 件物品，而不是 { $count } 件
        [no_player] 玩家 { $looter } 未加载
        [player_present] { $looter } 已在冒险中
        [player_away] 玩家 { $looter } 已离开
        [old_player_save] 玩家 { $looter } 的存档已过期
       *[other] { $english }
    }

## The faces of cards and rewards

face-kept = 冒险结束后保留
face-choose-card = 由你挑选一张。
face-custom = { $name }
face-stays = 保持 { $before } 不变
face-from-to = 从 { $before } 变为 { $after }
face-rank-up = { $name }：{ $held } 级升 { $rank } 级
face-rank = { $name } { $rank } 级
face-now = 当前：{ $rules }
face-build = { $build }流派
face-build-held = { $build }流派：已有 { $pieces } 件
face-stat-change = { $name }从 { $before } 变为 { $after }
face-boon = { $god }的祝福

## The log and floating text

log-healed = 恢复了 { $amount } 点生命
log-new-card = 新卡牌：{ $name }
log-gained = 获得：{ $name }
log-plus = +{ $name }
log-used-up = { $name }已用尽
log-sold = 卖出：{ $name }
log-lost = 失去：{ $name }
log-spent = 消耗：{ $name }
log-level = 你升到了 { $level } 级！
log-chest = 它留下了{ $chest }
log-empty-offer = 已经没有可选的了
log-achievement = 达成成就：{ $name }
log-no-room = 放不下：{ $name }
float-blocked = 格挡
float-health = 生命 +{ $n }
float-learned = 习得{ $name }
float-critical = 暴击！-{ $n }
float-level = 升到 { $level } 级!
float-attack = 攻击 +{ $n }
float-max-health = 生命上限 +{ $n }

## The sidebar

hud-inspector = 按 F1 查看掉落背后的概率与判定。
hud-seed = 种子 { $seed }
hud-deck = 牌组（{ $cards }）
gear = 装备
hud-gear = 装备 { $used }/{ $slots }
hud-menu = 菜单
hud-pity = { $name }：下次 { $percent }%，落空 { $misses } 次
health = 生命 { $health } / { $max }
hud-level-pending = 本场战斗结束后升级！
hud-experience = 经验 { $points } / { $cost }
hud-highest-level = 已满级
curios-rules = 机制奇物
curios-attributes = 属性奇物
curios-resources = 资源奇物

## Offers, shops and the deck

dialog-empty = 什么都不剩了。
shop-leave = 离开
shop-sell = 出售
shop-purse = 你有 { $gold } 金币
offer-title = 选择一项
offer-subtitle = 其余选项将会消失。
offer-token-title = 选择一枚徽记
offer-token-subtitle = 池中还剩 { $tokens } 枚徽记。取走的那枚不会再回到池中。
offer-chance = 出现概率 { $percent }%
offer-skip = 跳过
offer-reroll = 重掷（剩 { $rerolls } 次）
offer-hide-odds = 隐藏概率
offer-odds = 概率
offer-nothing = 空
offer-also = 外加{ $reward }
offer-token-tier = { $tier }，池中还有 { $alike } 枚
shop-sold = 已售出
shop-selling = 选一件出售。最近卖出的可按原价回购。
shop-back = 返回
sell-for = 售价 { $price }
deck-upgrade = 升级一张牌
deck-remove = 移除一张牌
log-upgraded = 已升级：{ $name }
log-removed = 已移除：{ $name }
deck-count = 共 { $cards } 张，数值已计入当前加成。
deck-title = 你的牌组
deck-upgrade-hint = 选择一张。牌面最下方是升级后的效果。
deck-remove-hint = 选择一张。牌组越精简，好牌来得越勤。
close = 关闭
choice-move-keys = 用上下方向键移动数字。
deck-cancel = 返回，不付费
deck-give-up = 放弃

## The summary

victory = 胜利!
summary-died = 你死了
summary-retreated = 你撤退了
summary-kills = 击杀：{ $kills }
summary-gold = 获得 { $earned } 金币，剩余 { $left }
summary-picks = 已选：{ $picks }
banked = 已存入仓库
achievements = 成就
summary-to-title = 返回标题
summary-run = { $hero }。种子 { $seed }。
summary-run-slain = { $hero }。种子 { $seed }。死于{ $killer }之手。
summary-none = 这次没有。

## Card fights

log-slain = 死于{ $name }之手
log-defeated = 击败了{ $name }
log-fled = { $name }逃走了
card-strike = { $n } 点伤害
card-pierce = { $n } 点穿刺
card-spell = { $n } 点法伤
card-block = 格挡 { $n }
card-heal = 治疗 { $n }
card-poison = 施毒 { $n }
card-draw = 抽 { $n } 张牌
card-mana = 法力 +{ $n }
card-rage = 攻击 +{ $n }
card-stun = 眩晕
card-once = 每场限一次
card-actions = 行动点 +{ $n }
card-repeated = { $effect } × { $times }
card-upgraded = { $name } +{ $upgrades }
intent-hit = 攻击 { $n }
intent-flurry = 攻击 { $n } × { $times }
intent-hex = 咒术 { $n }，无视护甲
intent-drain = 吸血 { $n }
intent-guard = 格挡 { $n }
intent-enrage = 攻击提升 { $n }
intent-escape = 逃跑
fight-mark = { $name } { $value }
fight-you = 你
fight-armour = 护甲
fight-block = 格挡
fight-rage = 怒气
fight-poison = 中毒
fight-lost = 你倒下了
fight-escaped = 它逃走了
fight-stunned = 眩晕中
fight-spoils = 战利品
fight-continue = 继续
fight-end-round = 结束回合
foe-with-level = { $name }（{ $level } 级）
fight-round = 第 { $round } 回合
fight-actions = 行动点 { $actions }
fight-mana = 法力 { $mana } / { $max }
fight-mana-tip = 每回合恢复 1 点。
fight-piles = 抽牌堆 { $left }，弃牌堆 { $discarded }

## The rules of card fights

rule =
    { $occasion }：
    { $result }。
rule-if =
    { $occasion }，
    若{ $condition }：
    { $result }。
rule-occasion =
    { $every ->
        [1] 每{ $event }
       *[other] 每 { $every } { $event }
    }
rule-on-fight = 场战斗
rule-on-round = 回合
rule-on-round-end = 回合结束时
rule-on-hit = 次命中
rule-on-critical = 次暴击
rule-on-spell = 次施法
rule-on-free-card = 次打出零费牌
rule-on-block = 次获得格挡
rule-on-poison = 次施毒
rule-on-draw = 次额外抽牌
rule-on-struck = 次受到攻击
rule-on-kill = 次击杀
rule-damage = 造成 { $amount } 点伤害
rule-block = 获得 { $amount } 点格挡
rule-heal = 恢复 { $amount } 点生命
rule-poison = 施加 { $amount } 层中毒
rule-draw = 抽 { $amount } 张牌
rule-actions = 获得 { $amount } 行动点
rule-mana = 获得 { $amount } 点法力
rule-rage = 本场战斗攻击 +{ $amount }
rule-bleed = 失去 { $amount } 点生命
rule-damage-share = 造成相当于{ $measure } { $amount }% 的伤害
rule-block-share = 获得相当于{ $measure } { $amount }% 的格挡
rule-heal-share = 恢复相当于{ $measure } { $amount }% 的生命
rule-poison-share = 施加相当于{ $measure } { $amount }% 的中毒
rule-draw-share = 抽取数量相当于{ $measure } { $amount }% 的牌
rule-actions-share = 获得相当于{ $measure } { $amount }% 的行动点
rule-mana-share = 获得相当于{ $measure } { $amount }% 的法力
rule-rage-share = 本场战斗获得相当于{ $measure } { $amount }% 的攻击
rule-bleed-share = 失去相当于{ $measure } { $amount }% 的生命
rule-if-poisoned = 怪物已中毒
rule-if-below-half = 怪物生命低于一半
rule-if-blocking = 你有格挡
rule-of-block = 你的格挡
rule-of-poison = 怪物中毒层数
rule-of-attack = 你的攻击

## The dungeon

dungeon-copies = { $card }×{ $copies }
floor-named = 第 { $number } 层：{ $name }
dungeon-hero = { $class }，{ $difficulty }难度
dungeon-crowded = 本层有 { $left_out } 座建筑放不下
dungeon-mimic = 宝箱长着牙！
dungeon-spent = 这里什么都不剩了。
dungeon-surprise = 一份惊喜
dungeon-pays = 击败可得：{ $rewards }
class = 职业
dungeon-difficulty = 难度
dungeon-nothing-banked = 钥石、成就点和魔法物品在冒险结束后仍会保留。前两样可以在每层的奇物阁使用。
dungeon-goal-stairs = 准备好了就走下楼梯。
dungeon-goal-boss = 找到首领。
dungeon-hint = { $goal }    点击地图，或用方向键、WASD 移动，走上前即可互动。
dungeon-foe-health = 生命 { $health }
dungeon-exit = 出口
dungeon-exit-tip = 以胜利结束本次冒险。
dungeon-stairs = 向下的楼梯
dungeon-stairs-tip = 下去之后就回不来了。
chest-title = 宝藏
chest-subtitle = 全都归你了。
chest-take = 收下

## The gauntlet

gauntlet-hero = { $weapon }，热度 { $heat }
gauntlet-challenge = 挑战：无伤获胜，否则一无所获
gauntlet-spurned = { $god }不容怠慢
gauntlet-challenge-lost = 受伤了：挑战失败
door-of-god = { $god }的{ $name }
door-times = { $title } × { $times }
door-warning = { $room }：{ $warning }
door-reroll = 重掷（{ $rerolls }）
door-wares = 商品
door-tally = 蓝门的奖励可以永久保留：已走过 { $rooms } 个房间，其中 { $blue } 个是蓝门。
prize-in-time = 在 { $rounds } 回合内获胜可得
prize-too-slow = 已错失：太慢了
prize-hurt = 已错失：你受伤了
prize-unhurt = 无伤获胜才可得
prize-winner = 获胜可得
wager-trove = 秘宝
wager-rival = 劲敌的生命之心
wager-won = { $prize }归你了
wager-lost = 太慢了，错失了{ $prize }
camp-orders = 工程
camp-talents = 天赋
camp-work-orders = 营地工程
camp-weapon = 武器
camp-bounties = 剩余悬赏：{ $left }
camp-heat = 热度
camp-less = 降低
camp-more = 提高
camp-no-heat = 热度越高，怪物越强，奖励越丰厚，还有新的悬赏。
camp-high-heat = 怪物增强 { $stronger }%。奖励按热度 { $heat } 计算。
camp-some-heat = 怪物增强 { $stronger }%，蓝门的奖励更多。
camp-keepsake = 信物
camp-no-keepsake = 无
camp-keepsake-worn = 你的第一个祝福来自{ $name }。{ $about }
camp-keepsake-hint = 信物决定第一个祝福来自哪位神明。按 K 更换。
camp-talent-rank = { $name } { $rank } 级
camp-highest-rank = 已达最高等级
camp-shut = 本次冒险结束后开放
trial-take = 先领取这个祝福
trial-subtitle = 被你冷落的神明会与你一战。获胜后，那份祝福也归你。
trial-title = 众神的试炼
trove-fight = 为它而战
trove-open = 开启秘宝
trove-title = 秘宝
trove-subtitle = 这是房间奖励之外的额外收获。
trove-leave = 不去碰它
keepsake-worn = 佩戴中
keepsake-used = 已用过
keepsake-wear = 佩戴
keepsake-title = 信物
keepsake-subtitle = 佩戴哪位神明的信物，下一个祝福就来自哪位神明。
keepsake-leave = 不作更换
trove-terms = 在 { $rounds } 回合内击败守卫，里面的金币就归你。

## The abyss: the log and the field

abyss-cleared = 第 { $floor } 层已肃清，用时 { $seconds } 秒
abyss-left-behind = 背包已满，留下了 { $drops } 件掉落
abyss-new-skill = 新技能：{ $name }
abyss-companion = 一匹狼加入了你
abyss-boss-arrives = { $boss }降临
abyss-quest-done = 任务完成：{ $name }
remark-crumbled = 崩塌
remark-break = 破盾！
remark-dodged = 闪避
remark-doused = 火焰熄灭
remark-stamped-out = 法阵已破
remark-shattered = 粉碎！
remark-risen = 复活！
ally-minion = 仆从
ally-turret = 炮台
ally-frost-tower = 冰霜塔
ally-healer = 治疗者
ally-companion = 伙伴
balk-blocked = 此路不通
balk-no-core = 需要一枚核心
balk-no-target = 范围内没有目标
balk-not-learned = 尚未习得
balk-not-ready = 冷却中
balk-no-energy = 能量不足
quoted = “{ $line }”
cry-charge = 冲锋
cry-split = 分裂
cry-shield = 护体
cry-repair = 自愈
cry-kite = 后撤
cry-blink = 闪现
cry-stealth = 隐身
cry-explode = 即将自爆！
cry-snare = 撒网
cry-curse = 诅咒
cry-revive = 即将复活
cry-mirage = 幻影！
habit-charge = 冲锋：向前突进，并且加速。
habit-split = 分裂：死后分裂成更小的个体。
habit-shield = 护体：发光时几乎不受伤害。
habit-repair = 自愈：一段时间未受攻击就会回血。
habit-kite = 游击：会与你拉开距离。
habit-blink = 闪现：会出现在你身后。
habit-stealth = 隐身：受伤后只有靠近才看得见，攻击也更强。
habit-explode = 自爆：在引线烧完前逃开、击晕或击杀它。
habit-snare = 罗网：撒网使你减速。
habit-curse = 诅咒：它的攻击会使你虚弱。
habit-revive = 复活：不踩灭它的法阵，它就会再次站起。
habit-mirage = 幻影：受伤后会制造分身。
tip-crystal = 护盾水晶
tip-crystal-about = 只要它还在，怪物就会一波波涌来。带着核心撞碎它。
tip-circle = 复活法阵
tip-circle-about = 踩上去，否则怪物会复活。
tip-ground = 地上的掉落
tip-broken = 已破盾：陷入眩晕，受到更多伤害
tip-elite = { $name }（精英）
tip-unpaid = { $name }（无掉落）
tip-enchanted = 附魔{ $material }
tip-figures = 生命 { $health } / { $max }，攻击 { $attack }
tip-shield = 护盾 { $points } / { $max }
tip-armour = 减伤 { $percent }%：{ $worn }
banner-boss = { $name }   { $health } / { $max }
banner-deeper = 前往第 { $next } 层
banner-retreat = 带着收获撤退
objective-closed = 已肃清！升级后才能继续深入。
objective-bag-full = 已肃清！背包已满。
objective-cleared = 已肃清！掉落会一并带走。
objective-circles = 趁亡者还没复活，踩灭法阵。
objective-finish = 不会再有新的怪物了，消灭剩下的。
objective-no-core = 水晶不碎，怪物不止。击碎水晶所需的核心由怪物掉落。
objective-core = 你已持有核心：撞向水晶即可击碎它。
banner-wave = 当前第 { $wave } 波
banner-wave-next = 第 { $wave } 波，{ $seconds } 秒后下一波
banner-milestones = { $now }。第 { $wave } 波：{ $milestones }

## The abyss: skills and summons

summon-slots = { $about }召唤栏位：{ $used } / { $slots }。
hotbar-energy = 能量 { $energy } / { $max }
hotbar-energy-shield = 能量 { $energy } / { $max }      护盾 { $shield } / { $max_shield }
hint-manual-long = 恢复手动操作
hint-manual = 手动操作
hint-auto-long = 让英雄自动战斗
hint-auto = 自动战斗
hint-move-long = 或点击移动。你不动，时间也不动
hint-move = 移动
hint-attack-long = 或点击怪物进行攻击
hint-attack = 攻击
hint-wait-long = 等待一秒
hint-wait = 等待
skill-cost = 消耗 { $energy } 能量，冷却 { $seconds } 秒。
skill-unlearned = 达到特定波次后习得。
skill-dash = 突进至多 { $dash } 格。
skill-leap = 向后跃开 { $tiles } 格。
skill-one = 对 { $range } 格内的一个怪物造成 { $power }% 攻击的伤害。
skill-around = 对 { $range } 格内的所有怪物造成 { $power }% 攻击的伤害。
skill-chain = 对 { $targets } 个怪物各造成 { $power }% 攻击的伤害。
skill-knockback = 击退目标。
skill-burn = 灼烧 { $lasts } 秒。
skill-slow = 减速 { $lasts } 秒。
skill-guard = { $lasts } 秒内受到的伤害降低 { $amount }%。
skill-absorb = { $lasts } 秒内吸收 { $amount } 点伤害。
skill-rend = { $lasts } 秒内破盾 +{ $amount }。
skill-haste = { $lasts } 秒内速度 +{ $amount }%。
summon-turret = 每 { $seconds } 秒造成 { $damage } 点伤害。
summon-frost-tower = 使 { $range } 格内的怪物减速。
summon-healer = 每 { $seconds } 秒为 { $range } 格内的你和友军恢复 { $health } 点生命。
summon-minion = 一尊魔像，拥有你 { $health }% 的生命和 { $attack }% 的攻击。

## The abyss: the rules of talents and uniques

talent-by-chance =
    { $occasion }：
    有 { $chance }% 的几率{ $result }。
talent-on-skill-hit = { $skill }命中时
talent-monster-any = 怪物
talent-monster-burning = 灼烧中的怪物
talent-monster-slowed = 被减速的怪物
talent-monster-poisoned = 中毒的怪物
talent-monster-stunned = 眩晕的怪物
talent-monster-ordinary = 普通怪物
talent-monster-mighty = 精英或首领
talent-monster-melee = 近战怪物
talent-on-hit = 命中{ $monster }时
talent-on-critical = 暴击{ $monster }时
talent-on-struck = 被{ $monster }攻击时
talent-on-kill = 击杀{ $monster }时
talent-on-break = 击破{ $monster }的护盾时
talent-on-skill = 每次施放技能
talent-on-wave = 每波开始时
talent-on-second = 每秒
talent-target = 目标
talent-targets = 周围 { $range } 格内的怪物
talent-more = 伤害提高 { $amount }%
talent-dodge = 闪避
talent-damage = 对{ $whom }造成 { $amount }% 攻击的伤害
talent-leap = 对另一个怪物造成 { $amount }% 攻击的伤害
talent-burn = 使{ $whom }灼烧 { $amount } 秒，每秒造成 { $power }% 攻击的伤害
talent-slow = 使{ $whom }减速 { $amount } 秒
talent-poison = 对{ $whom }施加 { $amount } 层中毒，最多 { $stacks } 层。每层每秒造成 { $power }% 攻击的伤害
talent-chip = 削减{ $whom } { $amount }% 的护盾
talent-heal = 恢复 { $amount }% 生命上限的生命
talent-absorb = 吸收伤害，最多为生命上限的 { $amount }%
talent-energy = 获得 { $amount } 点能量
talent-cleanse = 挣脱罗网与诅咒

## The abyss: the camp

abyss-camp = 营地
tab-forge = 锻造
tab-recipes = 配方
tab-contracts = 契约
tab-quests = 任务
descend = 出发
descend-for = 出发（消耗 { $toll }）
descend-floor = 起始层数
descend-opens = { $level } 级开放第 { $floor } 层
class-reach = 射程 { $reach }
class-reach-tough = 射程 { $reach }，受到的伤害降低 { $toughness }%
guide = 玩法说明
guide-crystals = 本层的水晶全部击碎之前，怪物会一波波涌来。每块水晶需要一枚核心，核心由怪物掉落。
guide-shields = 攻击会削减怪物的黄色护盾条。破盾后怪物陷入眩晕，并受到双倍伤害。
guide-waves = 随着波次推进，你会获得技能、伙伴和装备。每层结束时可选一张天赋卡。
guide-retreat = 每层结束后可以继续深入，也可以撤退。死亡会损失部分经验和地上的掉落。
contracts-none = 这套奖励表没有契约。
contracts-signed = 已签订：{ $used }／{ $slots }
contracts-about = 每份契约都有增益，也有诅咒，解除之前一直生效。升级可解锁更多栏位。
contract-release = 已签订，点击解除
contract-sign = 签订
contract-no-slot = 没有空余栏位
recipes-none = 这套奖励表没有配方。
quest-daily = 每日
quest-tutorial = 教程
quest-once = 一次性
quest-done = 已完成
quest-exp = { $amount } 经验
quest-prize = { $name }

## The abyss: gear

piece-no-affixes = 没有词缀
between-bonuses = { "， " }
piece-in-place-of = 替换身上的{ $worn }后：
piece-rule-lost = 将失去其独特效果
piece-no-change = 没有变化
gear-subtitle = 更换装备不消耗时间。用上下方向键选择装备。重铸需回到营地。
gear-none = 这套奖励表没有装备。
gear-worn = 已装备
gear-bare = 未装备{ $slot }
gear-bag = 背包
gear-bag-slots = 背包：{ $used }／{ $slots }
gear-sell-junk = 出售 { $pieces } 件{ $rarities }装备，得 { $price }
gear-hint = 怪物会掉落装备，波次和任务也会奖励装备。
gear-take-off = 卸下
gear-wear = 装备
gear-sell = 出售，得 { $price }
forge-reforge = 重铸（{ $cost }）
forge-about = 部位和品质不变，所有词缀重新随机。
forge-had-none = 重铸前没有词缀。
forge-had = 重铸前：{ $bonuses }。
forge-affix = 词缀
forge-chance = 概率
forge-mean-cost = 平均花费

## The abyss: the title screen and the summary

abyss-places = 深渊之下
abyss-hero = 你的英雄
abyss-pieces = 装备：{ $pieces }
abyss-about = 冒险从营地开始，先选好职业、装备和契约。即使死亡，等级、装备、深渊币和钥匙也会保留。每十层有一位首领，等级越高，能去的楼层越深。
descent-died = 深渊吞噬了你
descent-returned = 满载而归
descent-waves = 波次：{ $waves }
descent-fleeting = 仅本次冒险有效
descent-quests = 完成的任务
descent-to-camp = 返回营地
descent-floors = 第 { $first } 至 { $last } 层
descent-levels = { $first } 级升至 { $last } 级
descent-death = 死亡的代价
descent-death-about = 本级的一部分经验，以及所有还留在地上的掉落。
