#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace eccsim::microcode {

/// The controller's state machine: which routine follows which. Conditions (a digit, the previous digit, a
/// flag), counts and signals are numbers to which the design gives meaning. Steps between routines take no
/// time.
class Flow {
public:
    struct Step {
        enum class Kind { run, set_count, ask_count, count_down, branch_unless, jump, wait, signal };
        Kind kind = Kind::run;
        int argument = 0;
        int target = 0;
        std::string routine = {};
    };
    using Body = std::function<void()>;

    void run(std::string routine);
    void repeat(int count, const Body& body);
    /// A loop whose count the design gives at run time.
    void repeat_counted(int count_id, const Body& body);
    void when(int condition, const Body& then, const Body& otherwise = {});
    /// Idles until the condition holds.
    void wait_until(int condition);
    void signal(int signal);

    const std::vector<Step>& steps() const { return steps_; }

    /// Every pair of routines that can follow each other. An empty second name is a stop or a wait.
    std::set<std::pair<std::string, std::string>> successions() const;
    /// Whether a loop runs it more than a few times.
    bool in_main_loop(const std::string& routine) const;

private:
    int add(Step::Kind kind, int argument);
    void loop(Step::Kind load, int argument, const Body& body);
    int next() const { return static_cast<int>(steps_.size()); }

    std::vector<Step> steps_;
};

}  // namespace eccsim::microcode
