"""The ways in which a program's steps can be put together."""

from dataclasses import dataclass


@dataclass
class Program:
    """Statements over the variables `a`, `b`, `n` and `s`, with elements of type `T`."""

    element: str
    count: str
    declarations: str
    steps: list[str]


def entry(program, body, before=""):
    return (
        f"using T = {program.element};\n{program.declarations}\n{before}\n"
        f"void run(size_t given, Stream s, bool flag) {{\nconst size_t n = {program.count};\n{body}\n}}\n"
    )


def numbered(program, form):
    return "\n".join(form.replace("@", str(index)).replace("STEP", step) for index, step in enumerate(program.steps))


POINTERS = "T *a = nullptr, *b = nullptr;\n"


def direct(program):
    return entry(program, POINTERS + numbered(program, "STEP"))


def helper(program):
    helpers = numbered(program, "static void step@(T *&a, T *&b, size_t n, Stream s) {\nSTEP\n}")
    return entry(program, POINTERS + numbered(program, "step@(a, b, n, s);"), helpers)


def template(program):
    helpers = numbered(program, "template <class T> void step@(T *&a, T *&b, size_t n, Stream s) {\nSTEP\n}")
    return entry(program, POINTERS + numbered(program, "step@(a, b, n, s);"), helpers)


def macro(program):
    def as_one_line(step):
        lines = [f'_Pragma("{line[8:]}")' if line.startswith("#pragma") else line for line in step.split("\n")]
        return " ".join(lines)

    body = "".join(
        f"#define DO(a, b, n) do {{ {as_one_line(step)} }} while (0)\nDO(a, b, n);\n#undef DO\n"
        for step in program.steps
    )
    return entry(program, POINTERS + body)


def member(program):
    methods = numbered(program, "void step@() {\nSTEP\n}")
    holder = f"struct Holder {{\nsize_t n;\nStream s;\n{POINTERS}{methods}\n}};"
    return entry(program, "Holder holder{n, s};\n" + numbered(program, "holder.step@();"), holder)


def lambdas(program):
    return entry(program, POINTERS + numbered(program, "[&] {\nSTEP\n}();"))


def loop(program):
    return entry(program, f"for (int round = 0; round < 100; ++round) {{\n{POINTERS}{numbered(program, 'STEP')}\n}}")


def table(program):
    each = numbered(program, "for (int k = 0; k < 3; ++k) {\nT *&a = as[k], *&b = bs[k];\nSTEP\n}")
    return entry(program, "T *as[3] = {}, *bs[3] = {};\n" + each)


def flag(program):
    return entry(program, POINTERS + numbered(program, "if (flag) {\nSTEP\n}"))


ROUTES = [direct, helper, template, macro, member, lambdas, loop, table, flag]
