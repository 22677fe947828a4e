package sheet

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// A meaning is the titles that sheets give the column of an input.
type meaning struct {
	input string
	// titles are whole, without spaces, the likeliest first. Words may be any part of one.
	titles, words []string
}

func means(input, titles, words string) meaning {
	return meaning{input, strings.Fields(input + " " + titles), strings.Fields(words)}
}

// meanings come in the order in which they take their columns, so that "cost multiplier" is a growth, and no cost or factor.
var meanings = []meaning{
	means("name", "title displayname label building generator upgrade item producer business research resource milestone key id "+
		"nom nombre bezeichnung 이름 명칭 건물 항목 名前 名称 名 施設 建物 アイテム", "name title 이름 명칭 名前 名称"),
	means("growth", "growthrate costgrowth costmultiplier costmult costmul costmulti costexponent pricemul pricemulti costfactor costscale costscaling costincrease costratio pricemultiplier pricemult "+
		"priceincrease pricefactor pricescale coefficient scaling costrate rategrowth 증가율 성장률 상승률 増加率 成長率 上昇率", "growth coefficient scaling 증가율 상승률 増加率 上昇率"),
	means("currency", "costtype costtype1 costcurrency costresource pricetype paidin 재화 화폐 通貨", "currency"),
	means("cost", "basecost initialcost price baseprice initialprice costs buy kosten preis prix coût costo precio custo preço "+
		"가격 비용 価格 コスト 費用 値段 价格 成本", "cost price 가격 비용 価格 コスト 費用 値段"),
	means("rate", "income cps production output revenue baserate baseincome basecps baseproduction baseoutput profit earnings yield gain "+
		"persecond persec gps dps mps prod payout ertrag einkommen revenu 생산량 수익 수입 생산 生産量 収入 収益 生産 产量",
		"income cps production prod output revenue profit earnings yield payout ertrag rate persecond 생산 수익 수입 초당 生産 収入 収益 毎秒"),
	means("cycle", "cycletime productiontime prodtime producetime time duration interval period cooldown seconds initialtime basetime 주기 시간 周期 時間", "cycle interval cooldown 주기 周期"),
	means("produces", "makes outputresource outputtype product", ""),
	means("consumes", "inputresource", ""),
	means("use", "upkeep upkeeppersecond consumption 소모량 消費量", ""),
	means("target", "targets affects appliesto boosts for building generator business 대상 対象", "target 대상 対象"),
	means("factor", "multiplier mult multi faktor bonus boost effect value 배율 배수 효과 倍率 効果", "multiplier mult bonus boost factor effect 배율 배수 倍率"),
	means("max", "maxlevel maxlevels maxlv maxlvl levelcap levels limit cap maximum maxcount 최대레벨 最大レベル 上限", ""),
	means("initial", "start starting startingamount initialamount startamount 초기값 初期値", "initial starting"),
	means("cap", "capacity max maximum limit storage 최대 한도 上限 容量", "capacity"),
	means("when", "condition 조건 条件", ""),
	means("description", "desc tooltip flavor flavortext 설명 説明", ""),
}

// Beside any of these, a word such as cost titles something else: a total cost, a cost per income.
var derived = strings.Fields("total cumulative next ratio payback roi efficiency sell refund manager unlock upkeep max per type time 누적 累計")

var (
	camel     = regexp.MustCompile(`(\p{Ll})(\p{Lu}\p{Ll}|\p{Lu}{2})`)
	bracketed = regexp.MustCompile(`\(.*?\)|\[.*?\]`)
	perTime   = regexp.MustCompile(`(?i)(/ ?|(\b|_)per[ _])(s|sec|second|m|min|minute|h|hr|hour|std|d|day)\b`)
	slight    = regexp.MustCompile(`^(1[.,][0-4]\d*)?$`)
	nonWord   = regexp.MustCompile(`[^\pL\pN]+`)
)

// wordsOf cuts a title into its words, and leaves out what is in brackets. Per any span of time is the one word persecond.
func wordsOf(title string) []string {
	if len(title) > longestNumber {
		return nil
	}
	title = perTime.ReplaceAllString(camel.ReplaceAllString(bracketed.ReplaceAllString(width.Fold.String(title), ""), "$1 $2"), " persecond")
	return strings.Fields(nonWord.ReplaceAllString(strings.ToLower(title), " "))
}

// rank is how well a title says a meaning, 0 being best, or -1.
func (m meaning) rank(words []string) int {
	if i := slices.Index(m.titles, strings.Join(words, "")); i >= 0 {
		return i
	}
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(derived, word) }) {
		return -1
	}
	// Korean and Japanese put no spaces between words.
	has := func(part string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return word == part || !isLatin(part) && strings.Contains(word, part) })
	}
	if i := slices.IndexFunc(m.words, has); i >= 0 {
		return len(m.titles) + i
	}
	return -1
}

func isKnownTitle(title string) bool {
	words := wordsOf(title)
	return len(words) < 5 && slices.ContainsFunc(meanings, func(m meaning) bool { return m.rank(words) >= 0 })
}

// best gives the column whose title says a meaning best, among those that will do, or -1.
func (m meaning) best(header []string, will func(column int) bool) int {
	best, least := -1, 0
	for column, title := range header {
		if rank := m.rank(wordsOf(title)); rank >= 0 && (best < 0 || rank < least) && will(column) {
			best, least = column, rank
		}
	}
	return best
}

func meaningOf(input string) meaning {
	return meanings[slices.IndexFunc(meanings, func(m meaning) bool { return m.input == input })]
}

func nameTitle(header []string) int {
	return meaningOf("name").best(header, func(int) bool { return true })
}
