// Package syntax parses Lua 5.1. Unlike gopher-lua's parser it bounds nesting,
// and its errors say what was expected and where the open block began.
package syntax

import "fmt"

// Error is a fault in the source.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Fail abandons parsing or compiling, up to the nearest deferred Catch.
func Fail(line int, format string, args ...any) {
	panic(&Error{Line: line, Message: fmt.Sprintf(format, args...)})
}

// Catch turns Fail into an error. It must be deferred.
func Catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	default:
		*err = &Error{Line: 1, Message: fmt.Sprint("internal error: ", fault)}
	}
}

// ExprKind says which fields of an Expr are in use.
type ExprKind uint8

// The kinds of expression, with their fields.
const (
	Nil ExprKind = iota
	True
	False
	Number // Number
	String // Text
	Vararg
	Name    // Text
	Index   // Left[Right]
	Call    // Left(List)
	Method  // Left:Text(List)
	Closure // Function
	Table   // List, of values and Pairs
	Pair    // [Left] = Right
	Paren   // (Left)
	Unary   // Text Left
	Binary  // Left Text Right
)

// Expr is an expression.
type Expr struct {
	Kind        ExprKind
	Line        int
	Number      float64
	Text        string
	Left, Right *Expr
	List        []*Expr
	Function    *Function
}

// IsCall reports whether e calls a function or a method.
func (e *Expr) IsCall() bool { return e.Kind == Call || e.Kind == Method }

// IsMultiple reports whether e may give any number of values.
func (e *Expr) IsMultiple() bool { return e.IsCall() || e.Kind == Vararg }

// Function is a function's definition, or a whole file.
type Function struct {
	Name           string // as it was declared; may be empty
	Line, LastLine int
	Params         []string
	Vararg         bool
	Body           Block
}

// Block is a sequence of statements.
type Block []*Stmt

// StmtKind says which fields of a Stmt are in use.
type StmtKind uint8

// The kinds of statement, with their fields.
const (
	Local         StmtKind = iota // local Names = Values
	LocalFunction                 // local function Names[0] Values[0]
	Assign                        // Targets = Values
	CallStmt                      // Values[0]
	Do                            // do Body end
	While                         // while Values[0] do Body end
	Repeat                        // repeat Body until Values[0]
	If                            // if Values[i] then Branches[i] ... else Body end
	NumericFor                    // for Names[0] = Values do Body end
	GenericFor                    // for Names in Values do Body end
	Return                        // return Values
	Break
)

// Stmt is a statement.
type Stmt struct {
	Kind            StmtKind
	Line            int
	Names           []string
	Targets, Values []*Expr
	Body            Block
	Branches        []Block
}
