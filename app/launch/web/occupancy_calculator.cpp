// The calculator is a header of NVIDIA's, and its input comes from ptxas. The site has neither.
#include "launch/occupancy.hpp"
#include "text/text.hpp"

namespace wb::launch {

Occupancy occupancy_of(const GpuModel& /*gpu*/, compile::Resources /*used*/, const Launch& /*launch*/) {
    throw InputError(tr("Occupancy needs NVIDIA's assembler, ptxas, so only the desktop program shows it."));
}

}  // namespace wb::launch
