// Mistakes in the calls for CUDA arrays, texture objects and cuBLAS.
#include "program/finding_list.hpp"
#include "program/run_text.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

using journal::ApiMisuse;

// A finding with no title is none.
Finding about_textures(const FindingList& list, const journal::ApiCall& call) {
    switch (call.misuse) {
        case ApiMisuse::ChannelFormat:
            return {.title = tr("A texture cannot have this channel format"),
                    .advice = tr("A texel has 1, 2 or 4 channels of equal size: integers of 8, 16 or 32 bits, or "
                                 "floats of 16 or 32 bits. Make the format with `cudaCreateChannelDesc`, and use "
                                 "`float4` for `float3` and `int2` for `double`.")};
        case ApiMisuse::TextureSize:
            return {.title = tr("A texture cannot have this size"),
                    .advice = tr("The width and the height are counted in texels, not in bytes. The width must be at "
                                 "least 1, and the device's properties give the largest sizes.")};
        case ApiMisuse::ArrayHandle:
            return {.title = tr("A CUDA array is not valid"),
                    .advice = tr("Pass the `cudaArray_t` that `cudaMallocArray` gave. For memory from `cudaMalloc`, "
                                 "set `resType` to `cudaResourceTypeLinear`.")};
        case ApiMisuse::OutsideArray:
            return {.title = tr("A copy does not fit its CUDA array"),
                    .message = tr("`{}` has rows of {} bytes, and {} bytes in all.", name_of(list.record, call.to),
                                  format_count(call.address), format_count(list.history_of(call.to.allocation).bytes)),
                    .advice = tr("`cudaMallocArray` counts the width in texels, but the copies count it in bytes. The "
                                 "height is the number of rows.")};
        case ApiMisuse::TextureAlignment:
            return {.title = tr("A texture's memory is not aligned"),
                    .advice = tr("It must start at a multiple of 512 bytes, and its pitch must be a multiple of 32 "
                                 "bytes. `cudaMallocPitch` gives both.")};
        case ApiMisuse::FilterSetting:
            return {.title = tr("Linear filtering needs a texture that gives floats"),
                    .advice = tr("Use `cudaFilterModePoint`, store floats, or read integers of 8 or 16 bits with "
                                 "`cudaReadModeNormalizedFloat`.")};
        case ApiMisuse::NormSetting:
            return {
                .title = tr("These texels cannot be read as normalized floats"),
                .advice = tr(
                    "`cudaReadModeNormalizedFloat` is for integers of 8 or 16 bits. Use `cudaReadModeElementType`.")};
        default:
            return {};
    }
}

Finding about_blas_operand(FindingList& list, const journal::ApiCall& call) {
    const journal::BlasRecord& blas = *call.blas;
    const std::string name = name_of(list.record, call.to);
    switch (call.misuse) {
        case ApiMisuse::HostPointer:
            return {
                .title = tr("cuBLAS is given a host pointer"),
                .message = tr("The argument `{}` of `{}` points to the host's memory.", blas.argument, call.function),
                .advice = tr("Vectors and matrices must be in the device's memory. Allocate them with `cudaMalloc`, "
                             "and fill them with `cudaMemcpy` or `cublasSetMatrix`.")};
        case ApiMisuse::NotAllocated:
            return {.cause = "device-pointer-not-allocated",
                    .message = tr("The argument `{}` of `{}` is null or was never set.", blas.argument, call.function)};
        case ApiMisuse::Freed:
            return {.cause = "device-memory-used-after-free",
                    .message = list.freed_text(call.to.allocation) + " " + tr("`{}` still uses it.", call.function)};
        case ApiMisuse::TooLarge: {
            const uint64_t room = list.history_of(call.to.allocation).bytes;
            if (call.bytes == room * blas.element) list.blame_allocation(call.to.allocation, blas.element);
            return {.title = tr("cuBLAS runs past the end of an array"),
                    .message = tr("With {}, the argument `{}` of `{}` needs {} bytes of `{}`, which has {}.",
                                  blas.sizes, blas.argument, call.function, format_count(call.to.offset + call.bytes),
                                  name, format_count(room)),
                    .advice =
                        tr("Check the sizes, the increments and the leading dimensions. cuBLAS stores a matrix column "
                           "by column, and takes `float` in its S functions and `double` in its D functions.")};
        }
        case ApiMisuse::Unwritten:
            return {
                .title = tr("cuBLAS reads elements that were never written"),
                .message = tr("`{}` reads `{}[{}]` through its argument `{}`, but nothing has written that element.",
                              call.function, name, call.first_unwritten / blas.element, blas.argument),
                .advice = tr("CUDA does not clear the memory that it allocates, so fill each input first. The result "
                             "is an input too, unless `beta` is 0.")};
        default:
            return {};
    }
}

Finding about_blas(FindingList& list, const journal::ApiCall& call) {
    const journal::BlasRecord& blas = *call.blas;
    switch (call.misuse) {
        case ApiMisuse::BlasHandle:
            return {.title = tr("A cuBLAS handle is not valid"),
                    .advice = tr(
                        "Call `cublasCreate` before the first use of the handle, and `cublasDestroy` after the last.")};
        case ApiMisuse::BlasValue:
            return {.title = tr("cuBLAS does not allow an argument"),
                    .message = tr("The argument `{}` of `{}` cannot be {}.", blas.argument, call.function, blas.given),
                    .advice = tr("Compare the order of the arguments with cuBLAS's documentation.")};
        case ApiMisuse::LeadingDimension:
            return {.title = tr("A leading dimension is too small"),
                    .message = tr("The argument `{}` of `{}` is {}, but it must be at least {}.", blas.argument,
                                  call.function, blas.given, blas.least),
                    .advice = tr(
                        "cuBLAS stores a matrix column by column, so the leading dimension is the number of its rows. "
                        "For C = A × B on matrices that are stored row by row, pass B before A, and n before m.")};
        case ApiMisuse::ScalarOnDevice:
            return {.title = tr("A scalar does not match cuBLAS's pointer mode"),
                    .message =
                        tr("The argument `{}` of `{}` points to the device's memory, but cuBLAS reads it on the host.",
                           blas.argument, call.function),
                    .advice = tr("Pass the address of a host variable, or call `cublasSetPointerMode` with "
                                 "`CUBLAS_POINTER_MODE_DEVICE`.")};
        case ApiMisuse::ScalarOnHost:
            return {
                .title = tr("A scalar does not match cuBLAS's pointer mode"),
                .message = tr("The argument `{}` of `{}` points to the host's memory.", blas.argument, call.function),
                .advice = tr("With `CUBLAS_POINTER_MODE_DEVICE`, scalars and results must be in the device's memory.")};
        case ApiMisuse::Direction:
            return {.title = tr("The two pointers of a cuBLAS transfer are swapped"),
                    .advice = tr("The source comes first. The Set functions copy from the host to the device, and the "
                                 "Get functions copy back.")};
        default:
            return call.kind == journal::ApiCall::Kind::Blas ? about_blas_operand(list, call) : Finding{};
    }
}

}  // namespace

bool add_library_finding(FindingList& list, const Step& step, const std::string& result) {
    Finding finding = step.call.blas ? about_blas(list, step.call) : about_textures(list, step.call);
    if (finding.title.empty() && finding.cause.empty()) return false;
    finding.where = list.record.location_of(step.site);
    finding.step = step.number;
    if (!finding.message.empty() && !result.empty() && !result.starts_with(' ')) finding.message += " ";
    finding.message += result;
    list.add(std::move(finding));
    return true;
}

}  // namespace wb::program
