from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

Path("setup-was-run").touch()
setup(
    name="scale",
    ext_modules=[CUDAExtension("scale", ["csrc/bind.cpp", "csrc/scale.cu"], define_macros=[("WITH_CUDA", None)])],
    cmdclass={"build_ext": BuildExtension},
)
