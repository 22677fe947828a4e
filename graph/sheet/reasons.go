package sheet

import "tickloom/graph/reason"

// Why a text cannot be read as a table.
var (
	tooManyRows     = reason.Declare("sheet_too_many_rows", "a table holds at most {limit} rows")
	notText         = reason.Declare("sheet_not_text", `this is neither an .xlsx workbook nor text that can be read: save the sheet as .xlsx or as "CSV UTF-8"`)
	unknownEncoding = reason.Declare("sheet_unknown_encoding", "{name:.40q} is not an encoding such as windows-1252, euc-kr or shift_jis")
	tooManyCells    = reason.Declare("sheet_too_many_cells", "this has more cells than a table's {rows} rows of {columns} columns")
	noCells         = reason.Declare("sheet_no_cells", "there are no cells in it")
	strayQuote      = reason.Declare("sheet_stray_quote", `line {line} has a stray or unclosed quotation mark: inside a quoted cell, write it as ""`)
	unnamedColumn   = reason.Declare("sheet_unnamed_column", "line {line} has {text:.40q} in column {column}, which has no name: name the column, or put quotation marks around a cell that holds the separator")
	tooManyColumns  = reason.Declare("sheet_too_many_columns", "a table holds at most {limit} columns")
)
