package sim
import "tickloom/internal/bytecode"
func Evaluate(*bytecode.Program,int32,bytecode.Code) string {return ""}
