package formula

import "tickloom/graph/reason"

// The mistakes in a formula.
var (
	foreignSymbol      = reason.Declare("formula_foreign_symbol", "{advice}")
	emptyBrackets      = reason.Declare("formula_empty_brackets", "a name must stand between the square brackets")
	isEmpty            = reason.Declare("formula_is_empty", "the formula is empty")
	noValueAfter       = reason.Declare("formula_no_value_after", "a value is missing after {token}")
	noValueBefore      = reason.Declare("formula_no_value_before", "a value is missing before {token}")
	foreignDigits      = reason.Declare("formula_foreign_digits", "write numbers with the digits 0 to 9")
	currencySign       = reason.Declare("formula_currency_sign", "leave out {sign}: a number carries no currency sign")
	invisibleCharacter = reason.Declare("formula_invisible_character", "delete the invisible character {character:U}")
	unknownSymbol      = reason.Declare("formula_unknown_symbol", "{token} has no meaning in a formula; put a name that holds it in square brackets")
	neverClosed        = reason.Declare("formula_never_closed", "this {opening} is never closed with {closing}")
	closesNothing      = reason.Declare("formula_closes_nothing", "this {closing} closes nothing")
	strayComma         = reason.Declare("formula_stray_comma", "a comma belongs only between a function's arguments")
	spacedNumber       = reason.Declare("formula_spaced_number", "write a number with no spaces: {before}{after}")
	spacedSuffix       = reason.Declare("formula_spaced_suffix", "write a suffix with no space: {number}{suffix}")
	clockTime          = reason.Declare("formula_clock_time", "a time in two parts could be minutes or hours: write {first}min + {second}s, or {first}h + {second}min")
	noOperator         = reason.Declare("formula_no_operator", "an operator such as * is missing before {token}")
	nameWithSpaces     = reason.Declare("formula_name_with_spaces", "put a name with spaces in square brackets, as in [{name}], or an operator between two values")
	mixedSeparators    = reason.Declare("formula_mixed_separators", "write a number with a decimal point and no thousands separators, as in 1234.5")
	thousandsSeparator = reason.Declare("formula_thousands_separator", "write a number with no thousands separators: {number}")
	decimalComma       = reason.Declare("formula_decimal_comma", "write a decimal with a point: {number}")
	perCent            = reason.Declare("formula_per_cent", "this % would give a remainder, as in 7 % 2: for per cent write {number}% with no space, or {fraction}, and * to take it of something")
	tooLong            = reason.Declare("formula_too_long", "this formula has {length} characters and the limit is 10,000: split it into named formulas")
	tooDeep            = reason.Declare("formula_too_deep", "this formula is nested deeper than the limit of 200 levels: split it into named formulas")
	chainedComparison  = reason.Declare("formula_chained_comparison", "comparisons do not chain: write a < b and b < c")
	noOtherChoice      = reason.Declare("formula_no_other_choice", "this ? needs a : and the other choice, as in Gold > 5 ? 2 : 1")
	noFieldName        = reason.Declare("formula_no_field_name", "a field's name must follow the dot, as in Gold.rate")
	numberTooLarge     = reason.Declare("formula_number_too_large", "{text} is too large: a number must stay below 1e9000000000000001")
	minutesOrMillions  = reason.Declare("formula_minutes_or_millions", "{text} could be minutes or millions: write {number}min or {number}M")
	suffixCase         = reason.Declare("formula_suffix_case", "write {number}{suffix} in place of {text}")
	malformedNumber    = reason.Declare("formula_malformed_number", "{text} is not a number: use one decimal point and no thousands separators")
	noExponent         = reason.Declare("formula_no_exponent", "{text} needs a power of ten after it, as in {text}6")
	unknownSuffix      = reason.Declare("formula_unknown_suffix", "{text} is not a number: one may end in k, K, M, B or T, or in s, min, h or d; multiply with *, as in 2 * Gold, and add with +, as in 1h + 30min")
	notOneNumber       = reason.Declare("formula_not_one_number", "write one number, such as 15, -0.5, 1.5M or 2h")
)

// What keeps a text from being a name.
var (
	nameEmpty       = reason.Declare("name_empty", "a name cannot be empty")
	nameTooLong     = reason.Declare("name_too_long", "a name can have at most {limit} characters")
	nameHasBrackets = reason.Declare("name_has_brackets", "a name cannot hold [ or ], which enclose names in formulas")
	nameHasControl  = reason.Declare("name_has_control", "a name cannot hold a line break, a tab or another control character")
)
