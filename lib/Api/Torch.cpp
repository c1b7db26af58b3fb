// PyTorch's C++ API: ATen and c10.

#include "Api/Framework.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace gputidy::api {

// clang-format off
constexpr Class TorchClasses[] = {
    {"at::Tensor", Shape::Array},
    {"at::TensorBase", Shape::Array},
    {"at::TensorAccessor", Shape::Accessor},
    {"at::GenericPackedTensorAccessor", Shape::Accessor},
    {"torch::headeronly::detail::TensorAccessor", Shape::Accessor},
    {"torch::headeronly::detail::GenericPackedTensorAccessor", Shape::Accessor},
    {"c10::TensorOptions", Shape::Attributes},
    {"at::DeprecatedTypeProperties", Shape::Attributes},
    {"c10::Device", Shape::Device},
    {"caffe2::TypeMeta", Shape::ElementType},
    {"c10::cuda::CUDAStream", Shape::Stream},
    {"c10::Stream", Shape::Stream},
    {"c10::DeviceGuard", Shape::Guard},
    {"c10::OptionalDeviceGuard", Shape::Guard},
    {"c10::StreamGuard", Shape::Guard},
    {"c10::OptionalStreamGuard", Shape::Guard},
    {"c10::cuda::CUDAGuard", Shape::Guard},
    {"c10::cuda::OptionalCUDAGuard", Shape::Guard},
    {"c10::cuda::CUDAStreamGuard", Shape::Guard},
    {"c10::cuda::OptionalCUDAStreamGuard", Shape::Guard},
    {"c10::cuda::CUDAMultiStreamGuard", Shape::Guard},
    {"c10::ArrayRef", Shape::View},
};

constexpr FrameworkFunction TorchFunctions[] = {
    {"dim ndimension", Action::Rank},
    {"size", Action::Size},
    {"stride", Action::Stride},
    {"sizes", Action::Sizes},
    {"strides", Action::Strides},
    {"numel", Action::Count},
    {"nbytes", Action::Bytes},
    {"element_size itemsize elementSize", Action::ItemSize},
    {"is_cuda", Action::IsOnGpu},
    {"is_cpu", Action::IsOnHost},
    {"is_pinned", Action::IsPinned},
    {"is_contiguous", Action::IsContiguous},
    {"get_device device_index index current_device", Action::DeviceNumber},
    {"stream conversion", Action::StreamHandle},
    {"options device device_of dtype type scalar_type scalarType toScalarType typeMetaToScalarType "
     "scalarTypeToTypeMeta layout memory_format requires_grad unwrap", Action::Describe},
    {"pinned_memory", Action::Pin},
    {"defined is_floating_point is_complex is_signed is_sparse is_same is_same_size has_storage toString "
     "record_stream suggest_memory_format is_non_overlapping_and_dense is_meta is_mps is_xpu is_hip use_count "
     "getCurrentDeviceProperties getDeviceProperties getNumGPUs device_count warp_size is_available "
     "getCurrentCUDABlasHandle getCurrentCUDASparseHandle c10_cuda_check_implementation canUse32BitIndexMath "
     "str torchCheckMsgImpl checkSameType checkAllSameType checkScalarType checkDefined", Action::Nothing},

    {"data_ptr const_data_ptr mutable_data_ptr data", Action::Data},
    {"accessor packed_accessor packed_accessor32 packed_accessor64 generic_packed_accessor", Action::Access},
    {"operator[]", Action::Index},

    {"empty new_empty", Action::Make, Blank},
    {"zeros ones full rand randn randint new_zeros new_ones new_full arange linspace logspace eye randperm "
     "tensor scalar_tensor hann_window hamming_window tril_indices triu_indices", Action::Make},
    {"empty_like", Action::MakeLike, Blank},
    {"zeros_like ones_like full_like rand_like randn_like randint_like", Action::MakeLike},
    {"from_blob", Action::Wrap},
    {"to toType type_as", Action::Convert},
    {"cuda", Action::Convert, OntoGpu},
    {"cpu", Action::Convert, OntoHost},
    {"pin_memory", Action::Convert, OntoPinned},
    {"clone", Action::Convert, Copies},
    {"contiguous", Action::Compact},

    {"detach alias set_requires_grad requires_grad_ detach_", Action::Same},
    {"view view_as", Action::Reshape},
    {"reshape reshape_as", Action::Reshape, Copies},
    {"t transpose swapaxes swapdims", Action::Transpose},
    {"permute", Action::Permute},
    {"select", Action::Select},
    {"narrow", Action::Narrow},
    {"unsqueeze", Action::AddAxis},
    {"squeeze slice expand expand_as unfold diagonal as_strided movedim unflatten",
     Action::Part},

    {"abs neg exp log log1p sqrt rsqrt sin cos tanh sigmoid relu gelu silu softmax log_softmax cumsum cumprod "
     "floor ceil round sign reciprocal flip roll tril triu bernoulli square exp2 expm1 log2 log10 erf tan "
     "asin acos atan trunc frac isnan isinf isfinite logical_not bitwise_not nan_to_num", Action::Compute, KeepsShape},
    {"operator+ operator- operator* operator/ operator< operator> operator<= operator>= operator== operator!= "
     "add sub mul div pow clamp clamp_min clamp_max maximum minimum eq ne lt le gt ge masked_fill lerp "
     "sum mean prod norm var std min max amin amax argmin argmax argsort sort topk any all logsumexp "
     "mm bmm mv dot matmul addmm baddbmm addmv outer linear conv1d conv2d conv3d layer_norm "
     "gather index_select scatter scatter_add index_add repeat constant_pad_nd tile floor_divide remainder fmod "
     "logical_and logical_or bitwise_and bitwise_or atan2 cross cdist searchsorted bucketize count_nonzero "
     "index_fill index_copy take embedding one_hot", Action::Compute},
    {"item is_nonzero equal allclose nonzero masked_select bincount repeat_interleave", Action::Compute, Waits},
    {"operator+= operator-= operator*= operator/= operator=&&", Action::Modify},
    {"resize_ resize_as_ set_ set_data squeeze_ unsqueeze_ t_ transpose_ as_strided_ reset", Action::Resize},

    {"getCurrentCUDAStream", Action::CurrentStream},
    {"getDefaultCUDAStream", Action::DefaultStream},
    {"getStreamFromPool", Action::NewStream},
    {"setCurrentCUDAStream set_device set_index reset_device reset_stream SetDevice", Action::Switch},
    {"synchronize device_synchronize stream_synchronize", Action::Wait},
};

constexpr Function TorchPlain[] = {
    {"gpuAtomic*", Effect::Atomic, {Role::Pointer}},
    {"at::native::fastAtomicAdd", Effect::Atomic, {Role::Pointer, Role::Offset, Role::Other, Role::Filler}},
    {"torch::headeronly::fastAtomicAdd", Effect::Atomic, {Role::Pointer, Role::Offset, Role::Other, Role::Filler}},
    {"at::ceil_div", Effect::Transparent},
    {"at::round_up", Effect::Transparent},
    {"at::cuda::ATenCeilDiv", Effect::Transparent},
    {"at::cuda::detail::GET_BLOCKS", Effect::Transparent},
};

constexpr std::pair<StringLiteral, Meaning> TorchTypes[] = {
    {"optional<", Meaning::Optional},
    {"c10::ScalarType", Meaning::ElementType},
    {"c10::DeviceType", Meaning::DeviceKind},
    {"c10::Layout", Meaning::Ignored},
    {"c10::MemoryFormat", Meaning::Ignored},
    {"c10::Scalar", Meaning::Ignored},
    {"nullopt_t", Meaning::Ignored},
};
// clang-format on

static FrameworkFunction otherTorchFunction(StringRef Name) {
  // Events, graphs and the like.
  if (Name.contains("::cuda::") || Name.contains("Event"))
    return {"", Action::Wait};
  if (Name.ends_with("_out") || Name.ends_with("_outf"))
    return {"", Action::Unlisted};
  return {"", Name.ends_with("_") && !Name.ends_with("__") ? Action::Modify
                                                           : Action::Unlisted};
}

constexpr Framework Torch = {"at c10 torch caffe2 pybind11",
                             TorchClasses,
                             TorchFunctions,
                             TorchPlain,
                             TorchTypes,
                             otherTorchFunction};

int64_t sizeOfElementType(int64_t Number) {
  // As c10::ScalarType counts them.
  constexpr uint8_t Sizes[] = {1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4,
                               2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1,  1, 2, 4, 8};
  return static_cast<uint64_t>(Number) < std::size(Sizes) ? Sizes[Number] : 0;
}

} // namespace gputidy::api
