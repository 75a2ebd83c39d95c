#include "platforms/report/run_report.hpp"

#include <weft/fabric/network.hpp>

#include "platforms/run/platform_yaml.hpp"
#include "platforms/soc/platform_result.hpp"

namespace weft::report {

void RunReport::hear(const Progress& progress) {
    history_.record(progress.cycle, scene_.network->level().flit_counts());
}

void RunReport::write(const RunResult& result) {
    write(traffic_page(finish(result)));
}

void RunReport::write(const PlatformResult& platform) {
    write(platform_page(finish(platform.network), platform));
}

Watched RunReport::finish(const RunResult& result) {
    history_.finish(result.cycles);
    return {spec_, result, scene_, history_};
}

void RunReport::write(Page page) {
    page.configuration = {{"The same run as a platform file", platform_yaml(spec_)}};
    file_.write(std::move(page));
}

}  // namespace weft::report
