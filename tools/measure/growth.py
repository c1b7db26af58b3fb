"""Programs of any size, each with one fault that only a whole analysis finds."""

from collections.abc import Callable
from pathlib import Path

KERNEL = (
    "__global__ void add(float *p, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) p[i] += 1; }\n"
)
LAUNCH = "add<<<(n + 255) / 256, 256>>>(p, n);"
ALLOCATE = "float *p; cudaMalloc(&p, n * sizeof(float));"
FAULT = "free(p);"


def functions(count: int) -> str:
    whole = "".join(f"void f{i}(int n) {{ {ALLOCATE} {LAUNCH} cudaFree(p); }}\n" for i in range(count))
    return f"{KERNEL}{whole}void last(int n) {{ {ALLOCATE} {FAULT} }}\n"


def launches(count: int) -> str:
    return f"{KERNEL}void run(int n) {{ {ALLOCATE}\n" + f"{LAUNCH}\n" * count + f"{FAULT} }}\n"


def depth(count: int) -> str:
    """A hundred chains, since calls are followed to a depth of 64, and one is too quick to time."""
    text = KERNEL
    for chain in range(100):
        text += f"static void f{chain}_0(float *p, int n) {{ {FAULT if chain == 0 else 'cudaFree(p);'} }}\n"
        for i in range(count):
            text += f"static void f{chain}_{i + 1}(float *p, int n) {{ {LAUNCH} f{chain}_{i}(p, n); }}\n"
        text += f"void run{chain}(int n) {{ {ALLOCATE} cudaMemset(p, 0, n * sizeof *p); f{chain}_{count}(p, n); }}\n"
    return text


def streams(count: int) -> str:
    """The first launch and the last one race. Those between follow each other through an event."""
    text = f"{KERNEL}void run(float *p, float *q, int n) {{ cudaEvent_t done; cudaEventCreate(&done);\n"
    for i in range(count):
        text += f"cudaStream_t s{i}; cudaStreamCreate(&s{i}); "
        launch = f"add<<<(n + 255) / 256, 256, 0, s{i}>>>"
        if 0 < i < count - 1:
            text += f"cudaStreamWaitEvent(s{i}, done); {launch}(q, n); cudaEventRecord(done, s{i});\n"
        else:
            text += f"{launch}(p, n);\n"
    return text + "}\n"


def queued(count: int) -> str:
    """All but the last launch are on one stream, and only the first of those writes the buffer."""
    text = KERNEL + "__global__ void get(const float *p, float *q) { q[threadIdx.x] = p[threadIdx.x]; }\n"
    text += "void run(float *p, float *q, float *r, int n) { cudaStream_t a, b;\n"
    text += "cudaStreamCreate(&a); cudaStreamCreate(&b); add<<<(n + 255) / 256, 256, 0, a>>>(p, n);\n"
    return text + "get<<<1, 32, 0, a>>>(p, q);\n" * count + "get<<<1, 32, 0, b>>>(p, r); }\n"


def write_project(root: Path, count: int) -> None:
    """Files with one shared header, that call each other as a tree. The fault spans the first, the last and `main`."""
    root.mkdir()
    (root / "shared.h").write_text(
        "#include <cuda_runtime.h>\n#include <stdlib.h>\nfloat *make(int n);\nvoid drop(float *p);\n"
    )
    for i in range(count):
        parent = f"step{(i - 1) // 8}"
        call = f"void {parent}(float *, int); {parent}(p, n);" if i > 0 else ""
        text = f'#include "shared.h"\nvoid step{i}(float *p, int n) {{ cudaMemset(p, 0, n * sizeof(float)); {call} }}\n'
        text += f"void run{i}(int n) {{ float *p = make(n); step{i}(p, n); cudaFree(p); }}\n"
        if i == 0:
            text += f"float *make(int n) {{ {ALLOCATE} return p; }}\n"
        if i == count - 1:
            text += f"void drop(float *p) {{ {FAULT} }}\n"
        (root / f"part{i}.cpp").write_text(text)
    (root / "main.cpp").write_text('#include "shared.h"\nint main() { drop(make(8)); }\n')


# With the smaller of the two sizes that are compared.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "functions": (functions, 500),
    "launches": (launches, 500),
    "streams": (streams, 500),
    "queued operations": (queued, 500),
    "levels of calls": (depth, 6),
}
