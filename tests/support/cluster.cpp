#include "tests/support/cluster.h"

#include "core/base/files.h"
#include "tests/support/catch.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <functional>
#include <thread>

namespace inbetween {
namespace {

std::string freePort() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    REQUIRE(bind(probe, reinterpret_cast<sockaddr*>(&address), size) == 0);
    getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
    close(probe);
    return std::to_string(ntohs(address.sin_port));
}

void pollUntil(int seconds, const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
    while (!holds()) {
        REQUIRE(std::chrono::steady_clock::now() < deadline);
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
}

std::string slurmSettings(const std::string& folder) {
    std::array<char, 256> own{};
    gethostname(own.data(), own.size() - 1);
    const std::string host = std::string(own.data()).substr(0, std::string_view(own.data()).find('.'));
    const std::vector<std::string> lines{"ClusterName=test",
                                         "SlurmctldHost=" + host + "(127.0.0.1)",
                                         "SlurmctldPort=" + freePort(),
                                         "SlurmdPort=" + freePort(),
                                         "CommunicationParameters=NoInAddrAny,NoCtldInAddrAny",
                                         "AuthType=auth/munge",
                                         "AuthInfo=socket=" + folder + "/munge.socket",
                                         "SlurmUser=root",
                                         "ProctrackType=proctrack/linuxproc",
                                         "TaskPlugin=task/none",
                                         "MpiDefault=none",
                                         "MailProg=/bin/true",
                                         "SelectType=select/cons_tres",
                                         "SelectTypeParameters=CR_CPU",
                                         "SchedulerParameters=batch_sched_delay=0,sched_interval=1",
                                         "SlurmdParameters=config_overrides",
                                         "ReturnToService=2",
                                         "StateSaveLocation=" + folder + "/state",
                                         "SlurmdSpoolDir=" + folder + "/spool",
                                         "SlurmctldPidFile=" + folder + "/slurmctld.pid",
                                         "SlurmdPidFile=" + folder + "/slurmd.pid",
                                         "NodeName=" + host + " NodeAddr=127.0.0.1 CPUs=2",
                                         "PartitionName=render Nodes=ALL Default=YES"};
    std::string text;
    for (const std::string& line : lines) {
        text += line + '\n';
    }
    return text;
}

} // namespace

Cluster::Cluster() : folder_(std::filesystem::temp_directory_path() / ("inbetween-slurm-" + randomName())) {
    REQUIRE(geteuid() == 0);
    const std::string folder = folder_;
    std::filesystem::create_directories(folder_ / "state");
    std::filesystem::create_directories(folder_ / "spool");
    writeFileAtomically(folder_ / "slurm.conf", slurmSettings(folder));
    setenv("SLURM_CONF", (folder_ / "slurm.conf").c_str(), 1); // NOLINT(concurrency-mt-unsafe)
    REQUIRE(runProcess({"/usr/sbin/mungekey", "--keyfile", folder_ / "munge.key"}).status == 0);
    const int log = creat((folder_ / "daemons.log").c_str(), 0600);
    daemons_.push_back(startProcess({"/usr/sbin/munged", "--foreground", "--key-file", folder_ / "munge.key",
                                     "--socket", folder_ / "munge.socket", "--pid-file", folder_ / "munge.pid",
                                     "--seed-file", folder_ / "munge.seed"},
                                    log, log));
    pollUntil(20, [&] { return std::filesystem::exists(folder_ / "munge.socket"); });
    daemons_.push_back(startProcess({"/usr/sbin/slurmctld", "-D"}, log, log));
    daemons_.push_back(startProcess({"/usr/sbin/slurmd", "-D"}, log, log));
    close(log);
    INFO("The daemons' log is in " << folder);
    pollUntil(60, [] { return runProcess({"sinfo", "--noheader", "--format=%t"}).output == "idle\n"; });
}

Cluster::~Cluster() {
    std::ranges::reverse(daemons_);
    std::ranges::for_each(daemons_, stopProcess);
    unsetenv("SLURM_CONF"); // NOLINT(concurrency-mt-unsafe)
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void Cluster::finishJobs() {
    pollUntil(300, [] {
        const Outcome queue = runProcess({"squeue", "--noheader"});
        return queue.status == 0 && queue.output.empty();
    });
}

} // namespace inbetween
