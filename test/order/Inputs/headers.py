"""Gives each function of the GPU libraries host memory for all its pointers: headers.py INCLUDE_FOLDER SCRATCH"""

import re
import subprocess
import sys
from pathlib import Path

# With the functions that compute on buffers, and the least share of them in which a device buffer must be found.
LIBRARIES = {
    "cublas_v2.h": (r"cublas[SDCZH][a-z]", 0.95),
    "cusolverDn.h": (r"cusolverDn[SDCZX][a-z](?!.*(bufferSize|Get|Set))", 0.95),
    "cusparse.h": (r"cusparse[SDCZX][a-z](?!.*(?i:buffersize|pivot|Set|Get|Descr|troy|eate))", 0.6),
    "cufft.h": (r"cufftExec", 1),
    "cudnn.h": (r"cudnn(?!Get|Find|Set|Im2|Backend).*(Forward|Backward|Tensor$)", 0.85),
    "nccl.h": (r"nccl(All|Reduce$|ReduceScatter|Bcast|Broadcast|Send|Recv)", 1),
}
# What the headers' comments, or NVIDIA's manuals, say is on the host or may be.
ON_HOST = r"alpha\d?|beta|result|h_\w+|\w*OnHost|\w*HostPtr|lwork\w*|\w*InBytes|iter|meig|version|algo\w*"

for header, (computing, share) in LIBRARIES.items():
    if not Path(sys.argv[1], header).exists():
        continue
    text = subprocess.check_output(["cpp", "-P", "-I", sys.argv[1], Path(sys.argv[1], header)], text=True)
    prefix = re.match("[a-z]+", header)[0]
    code, calls = f"#include <{header}>\n", {}
    for name, listed in dict(re.findall(rf"\b({prefix}[A-Z]\w*)\s*\(([^()]*\*[^()]*)\)\s*;", text)).items():
        declared = [" ".join(item.split()) for item in listed.split(",")]
        parameters = [re.fullmatch(r"(.*[ *])(\w+)(\[\w*\])?", item) for item in declared]
        if not all(parameters):
            continue
        pointers = [match for match in parameters if "*" in match[1] or match[3]]
        given = [f"({m[1]}{'*' if m[3] else ''}){m[2]}" if m in pointers else m[2] for m in parameters]
        code += f"void use_{name}({', '.join(match[0] for match in parameters if match not in pointers)}) {{ "
        code += "".join(f"double {match[2]}[64] = {{}}; " for match in pointers) + f"{name}({', '.join(given)}); }}\n"
        calls[len(calls) + 2] = name
    source = Path(f"{sys.argv[2]}.{prefix}.cpp")
    source.write_text(code)
    run = subprocess.run(["gpu-tidy", "--checks=-*,gpu-*", source, "--"], capture_output=True, text=True)
    assert run.returncode == 1, run.stderr
    found = re.findall(r":(\d+):\d+: warning: '(\w+)' points to host .*\[gpu-host-memory-on-device\]", run.stdout)
    wrong = {(calls[int(line)], name) for line, name in found if re.fullmatch(ON_HOST, name)}
    wrong |= {(calls[int(line)], name) for line, name in found if re.search("Get|Destroy|Info$", calls[int(line)])}
    assert not wrong, sorted(wrong)
    wanted = {name for name in calls.values() if re.match(computing, name)}
    missed = wanted - {calls[int(line)] for line, _ in found}
    print(f"{header}: {len(wanted) - len(missed)} of {len(wanted)}")
    assert len(missed) <= (1 - share) * len(wanted), sorted(missed)
