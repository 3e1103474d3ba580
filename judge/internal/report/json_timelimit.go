package report

import "cpjudge/judge/internal/command/verify"

// jsonTimeLimit has High and TooSlow only if some solution should time out.
type jsonTimeLimit struct {
	Problem  string      `json:"problem"`
	Limit    float64     `json:"limit_ms"`
	Low      float64     `json:"low_ms"`
	High     *float64    `json:"high_ms,omitempty"`
	Accepted jsonTiming  `json:"slowest_accepted"`
	TooSlow  *jsonTiming `json:"fastest_too_slow,omitempty"`
}

type jsonTiming struct {
	Solution string  `json:"solution"`
	Case     string  `json:"case"`
	CPU      float64 `json:"cpu_ms"`
	CutOff   bool    `json:"cut_off,omitempty"`
}

// newJSONTimeLimits lists the advice among the checks. The list is not nil.
func newJSONTimeLimits(checks []verify.Check) []jsonTimeLimit {
	limits := []jsonTimeLimit{}
	for _, c := range checks {
		advice := c.Advice
		if advice == nil {
			continue
		}
		limit := jsonTimeLimit{
			Problem: c.Problem, Limit: fractionalMilliseconds(advice.Limit),
			Low: fractionalMilliseconds(advice.Lowest()), Accepted: newJSONTiming(advice.Accepted),
		}
		if advice.TooSlow != nil {
			limit.High, limit.TooSlow = new(fractionalMilliseconds(advice.Highest())), new(newJSONTiming(*advice.TooSlow))
		}
		limits = append(limits, limit)
	}
	return limits
}

func newJSONTiming(t verify.Timing) jsonTiming {
	return jsonTiming{Solution: t.Solution, Case: t.Case, CPU: fractionalMilliseconds(t.CPU), CutOff: t.CutOff}
}
