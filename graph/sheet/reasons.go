package sheet

import "tickloom/graph/reason"

// Why a text cannot be read as a table.
var (
	tooManyRows    = reason.Declare("sheet_too_many_rows", "a table holds at most {limit} rows")
	notUTF8        = reason.Declare("sheet_not_utf8", `this is not UTF-8 text: save the sheet as "CSV UTF-8", or copy its cells and paste them`)
	noCells        = reason.Declare("sheet_no_cells", "there are no cells in it")
	noHeader       = reason.Declare("sheet_no_header", "line {line} must name the columns, as in name, cost, rate")
	strayQuote     = reason.Declare("sheet_stray_quote", `line {line} has a stray or unclosed quotation mark: inside a quoted cell, write it as ""`)
	unnamedColumn  = reason.Declare("sheet_unnamed_column", "line {line} has {text:.40q} in column {column}, which has no name: name the column, or put quotation marks around a cell that holds the separator")
	tooManyColumns = reason.Declare("sheet_too_many_columns", "a table holds at most {limit} columns")
)
