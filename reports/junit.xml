<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testsuite name="Near-optimal Offline and Streaming Algorithms for Learning Non-Linear Dynamical Systems (NeurIPS 2021)" tests="151" failures="0" errors="0" skipped="21">
    <properties>
      <property name="effort" value="standard" />
      <property name="seed" value="0" />
      <property name="alpha" value="1e-06" />
      <property name="lemmacheck" value="0.1.0" />
      <property name="python" value="3.15.1" />
      <property name="numpy" value="2.5.5" />
      <property name="scipy" value="1.18.1" />
      <property name="numba" value="0.68.1" />
      <property name="statsmodels" value="0.15.0" />
      <property name="python-flint" value="0.9.0" />
    </properties>
    <testcase name="theorem-5" classname="checks/bias.py" file="checks/bias.py" line="29">
      <system-out>theorem-5: pass
  statement   On the event D, each buffer shrinks the mean squared bias by a constant multiple of the contraction rate. The sides are the removed fractions of the initial squared error, since the remaining ones are both close to 1.
  reason      No violation was found at 28 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+12). It would not have been seen in d, in N, in stretch or in distance, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = section_c4, rho = 0, N = 2, stretch = 1, distance = 10, c0 = 3.9984
  sides       0.001684 &gt;= 0.001684 (within tolerance, 88,475 samples)
  ratio       1 [1, 1.01]
  constants   c0 = 4 [3.99, 4.01]
  growth      1/c0 stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        Possible scan error: item 6 of Section C.4 lacks the logarithm that Claim 6 requires of B.
  explored    d: 1 to 3; matrix: random, diagonal, rotation, non_normal, alternating; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2; distance: 0.01 to 10
  points      27 confirmed, 1 within tolerance
  work        498,066 samples, 267 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/bias.py:29
  replay      lemmacheck replay report.json theorem-5</system-out>
    </testcase>
    <testcase name="theorem-5/long-run" classname="checks/bias.py" file="checks/bias.py" line="29">
      <system-out>theorem-5/long-run: pass (relaxed)
  statement   On the event D, each buffer shrinks the mean squared bias by a constant multiple of the contraction rate. The sides are the removed fractions of the initial squared error, since the remaining ones are both close to 1.
  reason      No violation was found at 30 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+12) and as N → ∞ (to N = 925). It would not have been seen in d, in stretch or in distance, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = snug, rho = 0, N = 2, stretch = 4, distance = 10, c0 = 3.22624
  sides       0.6439 &gt;= 0.6439 (within tolerance, 234,237 samples)
  ratio       1 [1, 1.01]
  constants   c0 = 3.23 [3.22, 3.24]
  growth      1/c0 stays bounded as step → 0, followed to 1/step = 1e+12
  growth      1/c0 stays bounded as N → ∞, followed to N = 925
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        Possible scan error: item 6 of Section C.4 lacks the logarithm that Claim 6 requires of B.
  explored    d: 1 to 3; matrix: random, rotation, alternating, non_normal, diagonal; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.3, 0.6; N: 2 to 925; stretch: 1 to 4; distance: 0.01 to 10
  points      27 confirmed, 3 within tolerance
  work        2,138,112 samples, 770 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/bias.py:29
  replay      lemmacheck replay report.json theorem-5/long-run</system-out>
    </testcase>
    <testcase name="theorem-7" classname="checks/bias.py" file="checks/bias.py" line="54">
      <system-out>theorem-7: pass
  statement   The squared bias of the tail average decays exponentially in the burn-in t_0, and like 1 / (N - t_0) after it. The burn-in is the fraction `skipped` of the buffers.
  reason      No violation was found at 28 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+12). It would not have been seen in d, in N, in stretch, in distance or in skipped, whose domain has no open limit. The constants' joint scale is 1, from which c2 could be tightened alone.
  tightest at d = 3, matrix = diagonal, link = smooth(0.5), noise = rademacher(sigma=3), step = 1e-12, tuning = section_c4, rho = 0.1, N = 2, stretch = 2, distance = 10, skipped = 0, C = 1, c2 = 1
  sides       100 [95.96, 100.1] &lt;= 100 (within tolerance, 375 samples)
  ratio       1 [0.959, 1.01]
  constants   C = 1 [0.947, 1], c2 = 5.33 [5.31, 5.36] (which hold together)
  growth      C or 1/c2 stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  explored    d: 1 to 3; matrix: diagonal, random, rotation, non_normal, alternating; link: smooth(0.5), identity(); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.1, 0.0, 0.001; N: 2 to 4; stretch: 1 to 2; distance: 0.01 to 10; skipped: 0 to 0.9
  points      27 confirmed, 1 within tolerance
  power       a violation of 12% at the tightest point would have been detected
  work        336,718 samples, 142 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/bias.py:54
  replay      lemmacheck replay report.json theorem-7</system-out>
    </testcase>
    <testcase name="theorem-7/long-run" classname="checks/bias.py" file="checks/bias.py" line="54">
      <system-out>theorem-7/long-run: pass (relaxed)
  statement   The squared bias of the tail average decays exponentially in the burn-in t_0, and like 1 / (N - t_0) after it. The burn-in is the fraction `skipped` of the buffers.
  reason      No violation was found at 29 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+12) and as N → ∞ (to N = 245). It would not have been seen in d, in stretch, in distance or in skipped, whose domain has no open limit. The constants' joint scale is 1, from which c2 could be tightened alone.
  tightest at d = 3, matrix = random, link = smooth(0.5), noise = gaussian(), step = 1e-12, tuning = snug, rho = 0.6, N = 2, stretch = 4, distance = 10, skipped = 0, C = 1, c2 = 1
  sides       100 [97.94, 100] &lt;= 100 (within tolerance, 773 samples)
  ratio       1 [0.979, 1.01]
  constants   C = 1 [0.998, 1], c2 = 4.85 [4.78, 4.91] (which hold together)
  growth      C or 1/c2 stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C or 1/c2 stays bounded as N → ∞, followed to N = 245
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  explored    d: 1 to 3; matrix: random, diagonal, non_normal, rotation, alternating; link: smooth(0.5), identity(); noise: gaussian(), rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.6, 0.0, 0.3; N: 2 to 915; stretch: 1 to 4; distance: 0.01 to 10; skipped: 0 to 0.9
  points      28 confirmed, 1 within tolerance
  power       a violation of 6.2% at the tightest point would have been detected
  work        1,345,974 samples, 576 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/bias.py:54
  replay      lemmacheck replay report.json theorem-7/long-run</system-out>
    </testcase>
    <testcase name="lemma-10" classname="checks/concentration.py" file="checks/concentration.py" line="50">
      <skipped type="fail (erratum)" message="It is violated at the witness.">lemma-10: fail (erratum)
  statement   A centred nu^2-sub-Gaussian Y has E exp(lambda Y^2) &lt;= 1 + 8 lambda nu^2 for any lambda &lt;= 1 / (4 nu^2).
  reason      It is violated at the witness.
  witness     noise = spikes(0.01), lam = -1000000000000.001
  sides       0.99 &lt;= -7.557e13 (violated)
  remark      not certified, since minimize_scalar() has no exact implementation
  simplest    noise = gaussian(), lam = -1
  its sides   0.5774 &lt;= -7 (violated)
  erratum     The statement allows a negative lambda, where Jensen's inequality puts the left side above 1 + lambda nu^2, and so above the bound. The proof and every use of the lemma have lambda &gt;= 0, so nothing else is affected.
  note        Lemmas 11 and 12 state a lower limit on lambda. The scan shows none here, but may have lost it.
  explored    noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); lam: -1e+12 to 6.25
  points      240 confirmed, 11 violated, 25 within tolerance
  work        1,138 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:50
  replay      lemmacheck replay report.json lemma-10</skipped>
    </testcase>
    <testcase name="lemma-10/repaired" classname="checks/concentration.py" file="checks/concentration.py" line="67">
      <system-out>lemma-10/repaired: pass
  statement   Lemma 10 holds for lambda &gt;= 0. With 1 subtracted from both sides, the ratio measures the slack in the 8.
  reason      No violation was found at 7,338 points.
  tightest at noise = gaussian(), lam = 0.25
  sides       0.4142 &lt;= 2 (confirmed)
  ratio       0.207
  repairs     lemma-10
  explored    noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); lam: 0 to 6.25
  points      7,021 confirmed, 317 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,338 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:67
  replay      lemmacheck replay report.json lemma-10/repaired</system-out>
    </testcase>
    <testcase name="eq-94" classname="checks/concentration.py" file="checks/concentration.py" line="79">
      <system-out>eq-94: pass
  statement   Apart from the terms in the noise, one step multiplies the squared norm by at most rho^2.
  reason      No violation was found at 1,850 points.
  tightest at d = 6, rho = 0.999999, matrix = diagonal, link = identity(), noise = gaussian()
  sides       18.67 &lt;= 18.67 (within tolerance, 634 samples, component 2)
  ratio       1
  premise     Assumption 5
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: gaussian(), student_t(4.1), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3)
  points      1,850 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        160,566 samples, 1,850 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:79
  replay      lemmacheck replay report.json eq-94</system-out>
    </testcase>
    <testcase name="lemma-11/gaussian" classname="checks/concentration.py" file="checks/concentration.py" line="97">
      <system-out>lemma-11/gaussian: pass
  statement   The excess Z of the squared state over the discounted squared noise has E exp(lambda Z) &lt;= 1. For a linear Gaussian system Z is a quadratic form in the noise, and the limit on lambda is sharp.
  reason      No violation was found at 1,659 points.
  tightest at d = 6, rho = 1, matrix = diagonal, t = 12, share = 1
  sides       1 &lt;= 1 (within tolerance)
  ratio       1
  premise     Assumption 3
  premise     Assumption 5
  premise     X_0 = 0
  premise     the identity link and Gaussian noise
  explored    d: 1 to 6; rho: 1e-12 to 1; matrix: diagonal, random, non_normal, alternating, rotation; t: 0 to 12; share: 0 to 1
  points      851 confirmed, 808 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,659 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:97
  replay      lemmacheck replay report.json lemma-11/gaussian</system-out>
    </testcase>
    <testcase name="lemma-11/discrete" classname="checks/concentration.py" file="checks/concentration.py" line="124">
      <system-out>lemma-11/discrete: pass
  statement   E exp(lambda Z) &lt;= 1 for every link, summed over all the sequences that the noise can draw.
  reason      No violation was found at 978 points.
  tightest at d = 1, rho = 1, matrix = random, link = identity(), noise = spikes(0.3, sigma=0.2), t = 2, share = 0.2815
  sides       1 &lt;= 1 (within tolerance)
  ratio       1
  premise     Assumption 3
  premise     Assumption 5
  premise     X_0 = 0
  premise     noise with finitely many values
  explored    d: 1 to 2; rho: 1e-12 to 1; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), relu(), smooth(0.5), leaky_relu(0.5), leaky_relu(0.1); noise: rademacher(sigma=3), spikes(0.3, sigma=0.2), spikes(0.01); t: 1 to 2; share: 0 to 1
  points      727 confirmed, 251 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        978 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:124
  replay      lemmacheck replay report.json lemma-11/discrete</system-out>
    </testcase>
    <testcase name="eq-97" classname="checks/concentration.py" file="checks/concentration.py" line="148">
      <system-out>eq-97: pass
  statement   The squared norm of a noise vector obeys Lemma 10 with d times the variance proxy.
  reason      No violation was found at 9,943 points.
  tightest at d = 1, noise = gaussian(), share = 1
  sides       0.4142 &lt;= 2 (confirmed)
  ratio       0.207
  premise     Assumption 3
  explored    d: 1 to 1e+1024; noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); share: 0 to 1
  points      9,590 confirmed, 353 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        9,957 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:148
  replay      lemmacheck replay report.json eq-97</system-out>
    </testcase>
    <testcase name="eq-98" classname="checks/concentration.py" file="checks/concentration.py" line="168">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-98: fail (erratum)
  statement   The product of the bounds (97), as printed, is at most the bound of Lemma 12; compared in logarithms.
  reason      It is violated at the witness.
  witness     d = 2037107173, rho = 1.2965968797818419e-05, t = 12543, share = 7.159027106589061e-08
  sides       5.683 &lt;= 1.432e-7 (violated)
  remark      not certified, since it needs too many operations
  ratio       3.97e7
  simplest    d = 2, rho = 0, t = 0, share = 7e-08
  its sides   2.8e-7 &lt;= 1.4e-7 (violated)
  erratum     Each factor of the product has d twice, and the product can then exceed the bound for any d &gt;= 2. Equation (97) gives d once, and with that the step and Lemma 12 hold.
  explored    d: 1 to 1000000000001; rho: 0 to 1; t: 0 to 65536; share: 0 to 1
  points      70 confirmed, 18 violated, 18 within tolerance
  work        235 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:168
  replay      lemmacheck replay report.json eq-98</skipped>
    </testcase>
    <testcase name="eq-98/repaired" classname="checks/concentration.py" file="checks/concentration.py" line="185">
      <system-out>eq-98/repaired: pass
  statement   With d once in each factor, the product is at most the bound of Lemma 12; compared in logarithms.
  reason      No violation was found at 736 points.
  tightest at d = 162757, rho = 0, t = 5, share = 4.32653e-9
  sides       8.653e-9 &lt;= 8.653e-9 (confirmed)
  ratio       1
  repairs     eq-98
  explored    d: 1 to 1e+1024; rho: 0 to 1 - 1e-1024; t: 0 to 65536; share: 0 to 1
  points      684 confirmed, 52 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        757 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:185
  replay      lemmacheck replay report.json eq-98/repaired</system-out>
    </testcase>
    <testcase name="lemma-12" classname="checks/concentration.py" file="checks/concentration.py" line="201">
      <system-out>lemma-12: pass
  statement   The discounted sum of the squared noise is sub-exponential, uniformly in time.
  reason      No violation was found at 524 points.
  tightest at d = 1, rho = 0, t = 0, share = 1, noise = gaussian()
  sides       0.3466 &lt;= 2 (confirmed)
  ratio       0.173
  premise     Assumption 3
  premise     Assumption 5
  explored    d: 1 to 1e+1024; rho: 0 to 1 - 1e-1024; t: 0 to 32768; share: 0 to 1; noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3)
  points      495 confirmed, 29 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        566 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/concentration.py:201
  replay      lemmacheck replay report.json lemma-12</system-out>
    </testcase>
    <testcase name="theorem-8/mgf" classname="checks/concentration.py" file="checks/concentration.py" line="219">
      <system-out>theorem-8/mgf: pass
  statement   The squared state is sub-exponential up to lambda*, at stationarity and at any time after a start at 0.
  reason      No violation was found at 27 points.
  tightest at d = 2, rho = 1.91457e-5, matrix = rotation, link = identity(), noise = rademacher(sigma=3), t = 1, share = 0.00725798
  sides       0.0009077 [0.0009076, 0.0009077] &lt;= 0.007285 (confirmed, 4,722,327 samples)
  ratio       0.125 [0.124, 0.125]
  premise     Assumption 3
  premise     Assumption 5
  explored    d: 1 to 6; rho: 0 to 0.999268; matrix: diagonal, random, non_normal, alternating, rotation; link: identity(), relu(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); t: stationary, 10, 2, 1; share: 0 to 1
  points      24 confirmed, 3 within tolerance
  power       a violation of 0.00012% at the tightest point would have been detected
  work        8,523,276 samples, 1,188 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/concentration.py:219
  replay      lemmacheck replay report.json theorem-8/mgf</system-out>
    </testcase>
    <testcase name="theorem-8/tail" classname="checks/concentration.py" file="checks/concentration.py" line="240">
      <system-out>theorem-8/tail: pass
  statement   The squared state exceeds the bound on its mean by beta with probability at most exp(-lambda* beta).
  reason      No violation was found at 18 points.
  tightest at d = 1, rho = 0.0409652, matrix = random, link = relu(), noise = spikes(0.01), t = 10, beta = 20.6011
  sides       0.009674 [0.009345, 0.01001] &lt;= 0.7614 (confirmed, 1,679,175 samples)
  ratio       0.0127 [0.0122, 0.0132]
  slack       the threshold could be tightened by a factor of about 14.6
  premise     Assumption 3
  premise     Assumption 5
  explored    d: 1 to 6; rho: 0 to 0.953567; matrix: diagonal, random, alternating, rotation, non_normal; link: identity(), relu(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); t: stationary, 10, 1, 2; beta: 1e-06 to 1382.73
  points      8 beyond reach, 18 confirmed
  power       a violation of 0.96% at the tightest point would have been detected; probabilities down to 0.0013 were resolvable
  work        4,675,862 samples, 1,192 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/concentration.py:240
  replay      lemmacheck replay report.json theorem-8/tail</system-out>
    </testcase>
    <testcase name="theorem-8/mean" classname="checks/concentration.py" file="checks/concentration.py" line="259">
      <system-out>theorem-8/mean: pass
  statement   The mean squared state is at most 8 d C_eta sigma^2 / (1 - rho).
  reason      No violation was found at 27 points.
  tightest at d = 4, rho = 0, matrix = diagonal, link = smooth(0.5), noise = rademacher(sigma=3), t = stationary
  sides       36 [35.99, 36] &lt;= 288 (confirmed, 2,513,944 samples)
  ratio       0.125 [0.124, 0.125]
  premise     Assumption 3
  premise     Assumption 5
  explored    d: 1 to 6; rho: 0 to 0.999268; matrix: diagonal, random, non_normal, rotation, alternating; link: identity(), relu(), leaky_relu(0.5), leaky_relu(0.1), smooth(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); t: stationary, 10, 2, 1
  points      27 confirmed
  power       a violation of 0.00024% at the tightest point would have been detected
  work        5,004,098 samples, 1,042 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/concentration.py:259
  replay      lemmacheck replay report.json theorem-8/mean</system-out>
    </testcase>
    <testcase name="lemma-17/radius" classname="checks/conditioning.py" file="checks/conditioning.py" line="42">
      <skipped type="fail (erratum)" message="It is violated at the witness.">lemma-17/radius: fail (erratum)
  statement   The first step of Section F: no squared state up to time T exceeds R, with probability 1 - delta / 2.
  reason      It is violated at the witness.
  witness     d = 1, rho = 0, matrix = random, link = relu(), noise = spikes(0.01), c_rho = 1, T = 4097, delta = 0.5
  sides       0 [0, 0.01186] &gt;= 0.75 (violated, 1,825 samples)
  simplest    d = 1, rho = 0, matrix = diagonal, link = identity(), noise = gaussian(), c_rho = 1, T = 1, delta = 5e-7
  its sides   0.99994 [0.999702, 0.999998] &gt;= 1 (violated, 167,799 samples)
  erratum     R drops the constant of Lemma 13, so with Gaussian noise at d = 1 and rho = 0 the probability falls to 0 as T grows. Twice R, with log(4Td / delta), repairs it and changes no rate.
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, random, non_normal; link: identity(), relu(), leaky_relu(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; T: 1 to 4097; delta: 5e-07 to 0.499999
  points      4 beyond reach, 4 confirmed, 3 violated
  work        281,540 samples, 500 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/conditioning.py:42
  replay      lemmacheck replay report.json lemma-17/radius</skipped>
    </testcase>
    <testcase name="lemma-17/radius-repaired" classname="checks/conditioning.py" file="checks/conditioning.py" line="67">
      <system-out>lemma-17/radius-repaired: pass
  statement   No squared state up to time T exceeds the repaired R, with probability 1 - delta / 2.
  reason      No violation was found at 25 points.
  tightest at d = 1, rho = 0, matrix = random, link = identity(), noise = spikes(0.01), c_rho = 1.00244, T = 10, delta = 0.232376
  sides       0.905 [0.9029, 0.9072] &gt;= 0.8838 (confirmed, 371,624 samples)
  ratio       0.817 [0.799, 0.836]
  slack       the threshold could be tightened by a factor of about 10.1
  repairs     lemma-17/radius
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1 to 6; rho: 0 to 1; matrix: random, diagonal, non_normal, rotation, alternating; link: relu(), identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; T: 1 to 4097; delta: 0.00120611 to 0.999999
  points      2 beyond reach, 25 confirmed
  power       a violation of 5.3% at the tightest point would have been detected; probabilities down to 0.011 were resolvable
  work        890,180 samples, 978 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/conditioning.py:67
  replay      lemmacheck replay report.json lemma-17/radius-repaired</system-out>
    </testcase>
    <testcase name="eq-109" classname="checks/conditioning.py" file="checks/conditioning.py" line="91">
      <system-out>eq-109: pass
  statement   The cross term between drift and noise is small relative to the drift's own square. Here lambda is tilt / (sigma^2 sqrt(T)), the scale at which the bound is tightest, and beta is exponent / lambda.
  reason      No violation was found at 20 points.
  tightest at d = 1, rho = 0.735331, matrix = non_normal, link = smooth(0.5), noise = rademacher(sigma=3), c_rho = 2.49282, T = 4, delta = 0.0134736, u = [1], tilt = 1.62374, exponent = 1.28142
  sides       0.2499 [0.2473, 0.2526] &lt;= 0.5629 (confirmed, 529,039 samples)
  ratio       0.444 [0.439, 0.449]
  slack       the threshold could be tightened by a factor of about 2.84
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  premise     R is the repaired radius, for which D_T(R) is likely
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, random, alternating, rotation, non_normal; link: identity(), relu(), leaky_relu(0.5), leaky_relu(0.1), smooth(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; T: 1 to 4097; delta: 5e-07 to 0.499999; u: entries from -1 to 1; tilt: 4e-06 to 4; exponent: 1 to 10
  points      4 beyond reach, 20 confirmed, 4 trivial
  power       a violation of 2% at the tightest point would have been detected; probabilities down to 0.0046 were resolvable
  work        1,702,577 samples, 1,292 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/conditioning.py:91
  replay      lemmacheck replay report.json eq-109</system-out>
    </testcase>
    <testcase name="eq-110" classname="checks/conditioning.py" file="checks/conditioning.py" line="130">
      <system-out>eq-110: pass
  statement   The empirical second moment of the noise is nearly sigma^2 I from below.
  reason      No violation was found at 20 points.
  tightest at d = 1, rho = 0, matrix = diagonal, link = relu(), noise = spikes(0.01), c_rho = 4, T = 4097, delta = 0.5
  sides       0.005482 [0.0009143, 0.017] &lt;= 0.125 (confirmed, 1,824 samples)
  ratio       0.0439 [0.00731, 0.136]
  slack       the threshold could be tightened by a factor of about 6.26e15
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  premise     R is the repaired radius, for which D_T(R) is likely
  note        Possible scan error: the order in the event is read as a bound on the minimum eigenvalue.
  note        The paper requires some C that depends on the noise. This checks C = sqrt(2 max(kurtosis, 3)), because the minimum C converges too slowly for sampling to resolve: at d = 1 it tends to sqrt(2 (kurtosis - 1)) as delta -&gt; 0, like 1 / sqrt(log(1 / delta)).
  explored    d: 1 to 6; rho: 0 to 1; matrix: random, diagonal, non_normal, rotation, alternating; link: relu(), identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; T: 1 to 4097; delta: 0.00687024 to 0.499999
  points      7 beyond reach, 20 confirmed
  power       a violation of 100% at the tightest point would have been detected; probabilities down to 0.011 were resolvable
  work        3,243,566 samples, 913 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/conditioning.py:130
  replay      lemmacheck replay report.json eq-110</system-out>
    </testcase>
    <testcase name="lemma-17" classname="checks/conditioning.py" file="checks/conditioning.py" line="173">
      <skipped type="fail (erratum)" message="No constant exists: C_3 grows like T as T → ∞, followed to T = 216000.">lemma-17: fail (erratum)
  statement   A long enough path stays within R and has a second moment above sigma^2 I / 2, with probability 1 - delta.
  reason      No constant exists: C_3 grows like T as T → ∞, followed to T = 216000.
  witness     d = 1, rho = 0, matrix = random, link = identity(), noise = gaussian(), c_rho = 1, T = 216388, delta = 0.5, C_3 = 1.87141
  sides       0 [0, 0.2813] &gt;= 0.5 (violated, 64 samples)
  growth      C_3 grows like T as T → ∞, followed to T = 216000
  growth      C_3 stays bounded as delta → 0, followed to 1/delta = 1e+12
  growth      C_3 stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  growth      C_3 grows like T as T → ∞ and delta → 0.5, followed to T = 216000
  erratum     With the printed R the probability that the states stay bounded falls to 0 as T grows, so no C_3 exists. Twice R, with log(4Td / delta), repairs the lemma.
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1; rho: 0; matrix: random; link: identity(); noise: gaussian(); c_rho: 1; T: 3 to 216388; delta: 1e-12 to 0.5
  points      1 violated
  work        582 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/conditioning.py:173
  replay      lemmacheck replay report.json lemma-17</skipped>
    </testcase>
    <testcase name="lemma-17/repaired" classname="checks/conditioning.py" file="checks/conditioning.py" line="200">
      <system-out>lemma-17/repaired: pass
  statement   Lemma 17 holds with the repaired R.
  reason      No violation was found at 24 points. A missing factor would not have been seen as T → ∞, as delta → 0 or as delta → 1, where the bound has slack; in d, in rho or in c_rho, whose domain has no open limit; in noise, on which a constant may depend.
  tightest at d = 1, rho = 0.0669929, matrix = alternating, link = leaky_relu(0.5), noise = spikes(0.01), c_rho = 2.3971, T = 1950, delta = 0.363646, C_3 = 115.451
  sides       0.9948 [0.9763, 0.9998] &gt;= 0.6364 (confirmed, 956 samples)
  ratio       0.0144 [0.000749, 0.0651]
  constants   C_3 = 100 [100, 101]
  growth      C_3 stays bounded as T → ∞, followed to T = 102000
  growth      C_3 stays bounded as delta → 0, followed to 1/delta = 31.6
  growth      C_3 stays bounded as delta → 1, followed to 1/(1 - delta) = 1e+12
  growth      C_3 stays bounded as T → ∞ and delta → 0, followed to T = 102000
  repairs     lemma-17
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1 to 6; rho: 0 to 1; matrix: random, diagonal, non_normal, alternating, rotation; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; T: 5 to 102325; delta: 0.0120837 to 1
  points      8 beyond reach, 24 confirmed
  power       a violation of 79% at the tightest point would have been detected; probabilities down to 0.16 were resolvable
  work        199,389 samples, 857 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/conditioning.py:200
  replay      lemmacheck replay report.json lemma-17/repaired</system-out>
    </testcase>
    <testcase name="eq-130" classname="checks/conditioning.py" file="checks/conditioning.py" line="226">
      <system-out>eq-130: pass
  statement   The empirical second moment dominates half that of independent buffers, up to the coupling error.
  reason      No violation was found at 2,091 points.
  tightest at d = 1, rho = 6.38275e-5, matrix = diagonal, link = relu(), noise = spikes(0.01), c_rho = 1.16639, N = 3, B = 6, gap = 6
  sides       2.778 &lt;= 2.778 (within tolerance, 13 samples)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     a stationary path
  premise     the gap u is at most B
  note        Possible scan error: the matrix J, which the proof then builds from this sum, lacks the 1/N.
  explored    d: 1 to 6; rho: 0 to 0.998291; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), leaky_relu(0.5), smooth(0.5), leaky_relu(0.1); noise: gaussian(), student_t(4.1), rademacher(sigma=3), spikes(0.01), uniform(sigma=0.2); c_rho: 1 to 4; N: 1 to 4; B: 1 to 8; gap: 0 to 8
  points      1,705 confirmed, 386 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        165,801 samples, 2,091 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/conditioning.py:226
  replay      lemmacheck replay report.json eq-130</system-out>
    </testcase>
    <testcase name="lemma-2" classname="checks/conditioning.py" file="checks/conditioning.py" line="260">
      <system-out>lemma-2: pass
  statement   With only a fourth moment, a long path's second moment is between c_0 G and R I with probability 1 - delta.
  reason      No violation was found at 12 points. A missing factor would have been seen as T → ∞ (to T = 216000) and as delta → 0.5 (to 1/(0.5 - delta) = 1e+12). It would not have been seen as rho → 1, which the premises exclude; as delta → 0, where the bound has slack; in d or in c_rho, whose domain has no open limit. The constants' values are joint; none was found to admit a much tighter value alone.
  tightest at d = 1, rho = 0.073943, matrix = rotation, link = identity(), noise = spikes(0.01), c_rho = 1, T = 14075, delta = 0.223593, C = 1.10397, C_1 = 1.10397, c_0 = 0.905822
  sides       0.1186 [0.06709, 0.1883] &lt;= 0.2236 (confirmed, 531 samples)
  ratio       0.531 [0.3, 0.842]
  constants   C = 1.07 [1.03, 1.11], C_1 = 1.07 [1.03, 1.11], c_0 = 0.932 [0.905, 0.965] (which hold together)
  growth      the premises exclude rho → 1
  growth      C or C_1 or 1/c_0 stays bounded as T → ∞, followed to T = 216000
  growth      C or C_1 or 1/c_0 stays bounded as delta → 0, followed to 1/delta = 1e+12
  growth      C or C_1 or 1/c_0 stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     Assumption 6
  premise     a stationary path
  premise     T &gt;= conditioning.heavy_horizon(R, delta, d, m4, rho, noise.variance, c_rho, C, C_1)
  explored    d: 1 to 2; rho: 0 to 0.164004; matrix: rotation, diagonal, alternating, random, non_normal; link: identity(), relu(), leaky_relu(0.1); noise: spikes(0.01), gaussian(), student_t(4.1), uniform(sigma=0.2), rademacher(sigma=3); c_rho: 1 to 1.2464; T: 11 to 216388; delta: 1e-12 to 0.5
  points      12 confirmed
  power       a violation of 160% at the tightest point would have been detected; probabilities down to 0.16 were resolvable
  work        15,129 samples, 732 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/conditioning.py:260
  replay      lemmacheck replay report.json lemma-2</system-out>
    </testcase>
    <testcase name="lemma-16/lower" classname="checks/contraction.py" file="checks/contraction.py" line="47">
      <system-out>lemma-16/lower: pass
  statement   A buffer removes at most 4 gamma times its Gram matrix, plus a second-order fraction.
  reason      No violation was found at 12,286 points.
  tightest at d = 1, B = 1, X = [[0.039323]], zeta = 1e-12, shares = [1], load = 2.5e-13
  sides       1e-12 &lt;= 1e-12 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     the event D: no covariate's squared norm exceeds R
  premise     load = gamma B R &lt; 1/4
  explored    d: 1 to 3; B: 1 to 5; X: entries from -1 to 1; zeta: 1e-1024 to 1; shares: entries from 0 to 1; load: 2.5e-1025 to 0.25 - 2.5e-1025
  points      12,278 confirmed, 8 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        12,376 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/contraction.py:47
  replay      lemmacheck replay report.json lemma-16/lower</system-out>
    </testcase>
    <testcase name="lemma-16/upper" classname="checks/contraction.py" file="checks/contraction.py" line="58">
      <system-out>lemma-16/upper: pass
  statement   A buffer removes at least 4 gamma zeta times its Gram matrix, minus a second-order fraction.
  reason      No violation was found at 12,259 points.
  tightest at d = 1, B = 5, X = [[0.0979008], [0.0979008], [0.0979008], [0.0979008], [0.0979008]], zeta = 1, shares = [0.263618, 0.317143, 0.402489, 0.563155, 1], load = 2.5e-13
  sides       1e-12 &gt;= 1e-12 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     the event D: no covariate's squared norm exceeds R
  premise     load = gamma B R &lt; 1/4
  explored    d: 1 to 3; B: 1 to 5; X: entries from -1 to 1; zeta: 1e-1024 to 1; shares: entries from 0 to 1; load: 2.5e-1025 to 0.25 - 2.5e-1025
  points      12,023 confirmed, 236 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        12,361 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/contraction.py:58
  replay      lemmacheck replay report.json lemma-16/upper</system-out>
    </testcase>
    <testcase name="lemma-16/small-step-lower" classname="checks/contraction.py" file="checks/contraction.py" line="69">
      <system-out>lemma-16/small-step-lower: pass
  statement   With a small step, a buffer removes at most 4 gamma (1 + zeta / 2) times its Gram matrix.
  reason      No violation was found at 12,299 points.
  tightest at d = 1, B = 1, X = [[0.195201]], zeta = 1e-12, shares = [1], step = 1e-12
  sides       1e-24 &lt;= 1e-24 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     the event D: no covariate's squared norm exceeds R
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  explored    d: 1 to 3; B: 1 to 5; X: entries from -1 to 1; zeta: 1e-1024 to 1; shares: entries from 0 to 1; step: 1e-1024 to 1
  points      12,290 confirmed, 9 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        12,365 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/contraction.py:69
  replay      lemmacheck replay report.json lemma-16/small-step-lower</system-out>
    </testcase>
    <testcase name="lemma-16/small-step-upper" classname="checks/contraction.py" file="checks/contraction.py" line="81">
      <system-out>lemma-16/small-step-upper: pass
  statement   With a small step, a buffer removes at least 2 gamma zeta times its Gram matrix.
  reason      No violation was found at 3,896 points.
  tightest at d = 3, B = 5, X = [[-0.996665, -0.996911, -0.997695], [-0.997001, -0.997666, -0.996587], [-0.999097, -0.999957, -0.991992], [-0.996066, -0.999741, -0.995393], [-0.991623, -0.999839, -0.999711]], zeta = 0.999999, shares = [0.133216, 0.993777, 0.00606199, 0.000249616, 0.676826], step = 0.999983
  sides       0.0003694 &gt;= 0.0002302 (confirmed)
  ratio       0.623
  premise     Assumption 1
  premise     the event D: no covariate's squared norm exceeds R
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  explored    d: 1 to 3; B: 1 to 5; X: entries from -1 to 1; zeta: 1e-32 to 1; shares: entries from 0 to 1; step: 1e-64 to 1
  points      3,895 confirmed, 1 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        3,918 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/contraction.py:81
  replay      lemmacheck replay report.json lemma-16/small-step-upper</system-out>
    </testcase>
    <testcase name="claim-6/repaired" classname="checks/contraction.py" file="checks/contraction.py" line="118">
      <system-out>claim-6/repaired: pass
  statement   Given the past and the event D, a long enough buffer shrinks a vector by its rate with probability q_0.
  reason      No violation was found at 20 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+12). It would not have been seen as B → ∞, where the bound has slack; in d or in distance, whose domain has no open limit; in noise, on which a constant may depend.
  tightest at d = 1, rho = 0, matrix = random, link = identity(), noise = spikes(0.01), B = 5, step = 1e-12, distance = 2.45478, C = 3.45852, least_buffer = least_buffer_repaired
  sides       0.05413 [0.03155, 0.08506] &gt;= 0.03226 (within tolerance, 1,441 samples)
  ratio       0.596 [0.379, 1.03]
  constants   C = 3.01 [2.99, 3.01]
  growth      C stays bounded as B → ∞, followed to B = 3820
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  repairs     claim-6
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     P(D) &gt;= 31/32
  premise     B &gt;= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2))
  premise     B &gt;= least_buffer(system['d'], system['rho'], C)
  explored    d: 1 to 3; rho: 0.0, 0.01, 0.5, 0.9; matrix: random, diagonal, rotation, non_normal, alternating; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); B: 5 to 3821; step: 1e-12 to 1; distance: 0 to 10
  points      19 confirmed, 1 within tolerance
  power       a violation of 220% at the tightest point would have been detected; probabilities down to 0.022 were resolvable
  work        160,991 samples, 815 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/contraction.py:118
  replay      lemmacheck replay report.json claim-6/repaired</system-out>
    </testcase>
    <testcase name="claim-6" classname="checks/contraction.py" file="checks/contraction.py" line="118">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">claim-6: fail (erratum)
  statement   Given the past and the event D, a long enough buffer shrinks a vector by its rate with probability q_0.
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = rotation, link = smooth(0.5), noise = spikes(0.01), B = 1, step = 0.497952, distance = 9.10035, C = 1e300, least_buffer = least_buffer
  sides       0.01116 [0.00451, 0.02237] &gt;= 0.03226 (violated, 5,556 samples)
  ratio       2.89 [1.44, 7.16]
  erratum     At d = 1 and rho = 0 the logarithm in the minimum B vanishes, so B = 1 is allowed for any constant. With a noise that is nonzero with probability p, a buffer then contracts with probability p, which can be below any universal q_0.
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     P(D) &gt;= 31/32
  premise     B &gt;= C d log(d / (1 - rho)) / ((1 - rho) (1 - rho^2))
  premise     B &gt;= least_buffer(system['d'], system['rho'], C)
  note        The claim takes q_0 = 1/31, from Lemma 15(1) and the minimum P(D) that Theorem 10 allows.
  explored    d: 1; rho: 0.0; matrix: rotation; link: smooth(0.5); noise: spikes(0.01); B: 1; step: 0.497952; distance: 9.10035
  points      1 violated
  work        5,556 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/contraction.py:118
  replay      lemmacheck replay report.json claim-6</skipped>
    </testcase>
    <testcase name="eq-64" classname="checks/contraction.py" file="checks/contraction.py" line="152">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-64: fail (erratum)
  statement   Given D, with probability q_0 a buffer removes at most a fraction zeta gamma lambda_min of a squared norm.
  reason      It is violated at the witness.
  witness     d = 1, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), step = 1e-6, tuning = section_c4, rho = 0, N = 2, stretch = 1, distance = 0
  sides       0 [0, 0.004053] &gt;= 0.03226 (violated, 5,530 samples)
  erratum     The event is stated as that of little contraction, the reverse of Claim 6, and its rate lacks the factor B, here and in (65). For the buffers that Section C.4 requires, its probability can be 0.
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        Theorem 5 itself has the factor B, and follows from the repaired step.
  explored    d: 1 to 3; matrix: diagonal, random, non_normal, alternating; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(); step: 1e-06 to 1; rho: 0.0, 0.1; stretch: 1 to 2; distance: 0 to 10
  points      11 violated
  work        33,024 samples, 199 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/contraction.py:152
  replay      lemmacheck replay report.json eq-64</skipped>
    </testcase>
    <testcase name="eq-64/repaired" classname="checks/contraction.py" file="checks/contraction.py" line="168">
      <system-out>eq-64/repaired: pass
  statement   Given D, with probability q_0 a buffer removes at least a fraction zeta gamma B lambda_min of a squared norm.
  reason      No violation was found at 27 points.
  tightest at d = 1, matrix = random, link = smooth(0.5), noise = spikes(0.25), step = 0.32733, tuning = section_c4, rho = 0, N = 2, stretch = 1, distance = 3.2733
  sides       0.9403 [0.9253, 0.9533] &gt;= 0.03226 (confirmed, 5,530 samples)
  ratio       0.0343 [0.0338, 0.0349]
  slack       the threshold could be tightened by a factor of about 4
  repairs     eq-64
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  explored    d: 1 to 3; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-06 to 1; rho: 0.0, 0.1, 0.001; stretch: 1 to 2; distance: 0 to 10
  points      27 confirmed
  power       a violation of 16% at the tightest point would have been detected; probabilities down to 0.03 were resolvable
  work        95,321 samples, 344 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/contraction.py:168
  replay      lemmacheck replay report.json eq-64/repaired</system-out>
    </testcase>
    <testcase name="lemma-3" classname="checks/coupling.py" file="checks/coupling.py" line="49">
      <system-out>lemma-3: pass
  statement   Within each buffer the coupled process converges to the original one at the rate rho, on every path.
  reason      No violation was found at 1,862 points.
  tightest at d = 1, rho = 0.877382, matrix = diagonal, link = relu(), noise = student_t(4.1), c_rho = 1, N = 3, B = 1, u = 3
  sides       2 &lt;= 2 (within tolerance, 10 samples, component 2)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  explored    d: 1 to 4; rho: 0 to 0.999756; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), relu(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: gaussian(), student_t(4.1), rademacher(sigma=3), spikes(0.01), uniform(sigma=0.2); c_rho: 1 to 4; N: 1 to 3; B: 1 to 6; u: 0 to 6
  points      1,575 confirmed, 287 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        252,018 samples, 1,862 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:49
  replay      lemmacheck replay report.json lemma-3</system-out>
    </testcase>
    <testcase name="eq-15/outer-products" classname="checks/coupling.py" file="checks/coupling.py" line="65">
      <system-out>eq-15/outer-products: pass
  statement   The outer products of the two processes differ by at most twice the largest state times their distance.
  reason      No violation was found at 2,382 points.
  tightest at d = 2, rho = 0.0250991, matrix = diagonal, link = leaky_relu(0.5), noise = spikes(0.01), c_rho = 4, N = 1, B = 2, u = 0
  sides       5e-8 &lt;= 5e-8 (within tolerance, 60 samples, component 1)
  ratio       1
  note        Possible scan error: the supremum has to cover the coupled process as well as the original one.
  explored    d: 1 to 4; rho: 0 to 0.999756; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), student_t(4.1), uniform(sigma=0.2), rademacher(sigma=3), spikes(0.01); c_rho: 1 to 4; N: 1 to 3; B: 1 to 6; u: 0 to 6
  points      2,144 confirmed, 238 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        349,570 samples, 2,382 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:65
  replay      lemmacheck replay report.json eq-15/outer-products</system-out>
    </testcase>
    <testcase name="eq-15/decay" classname="checks/coupling.py" file="checks/coupling.py" line="78">
      <system-out>eq-15/decay: pass
  statement   That bound on the outer products decays at the rate rho through the buffer.
  reason      No violation was found at 2,342 points.
  tightest at d = 1, rho = 0, matrix = random, link = smooth(0.5), noise = rademacher(sigma=3), c_rho = 1, N = 1, B = 6, u = 5
  sides       36 &lt;= 36 (within tolerance, 36 samples, component 0)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  note        Possible scan error: the supremum has to cover the coupled process as well as the original one.
  explored    d: 1 to 4; rho: 0 to 0.999784; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), smooth(0.5), leaky_relu(0.5), leaky_relu(0.1); noise: gaussian(), student_t(4.1), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); c_rho: 1 to 4; N: 1 to 3; B: 1 to 6; u: 0 to 6
  points      1,986 confirmed, 356 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        460,628 samples, 2,342 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:78
  replay      lemmacheck replay report.json eq-15/decay</system-out>
    </testcase>
    <testcase name="lemma-21" classname="checks/coupling.py" file="checks/coupling.py" line="94">
      <system-out>lemma-21: pass
  statement   On any data, no row of an iterate of SGD-RER is longer than 2 gamma R_max T.
  reason      No violation was found at 7,179 points.
  tightest at d = 1, states = 2, B = 1, path = [[4], [4]], link = leaky_relu(0.1), step = 1
  sides       1 &lt;= 1 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     gamma &lt; 1 / (2 R_max)
  premise     a_0 = 0
  note        The statement omits a_0 = 0, which it requires and which the algorithm satisfies.
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); step: 1e-1024 to 1 - 1e-1024
  points      7,120 confirmed, 59 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,238 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:94
  replay      lemmacheck replay report.json lemma-21</system-out>
    </testcase>
    <testcase name="lemma-4" classname="checks/coupling.py" file="checks/coupling.py" line="108">
      <system-out>lemma-4: pass
  statement   The iterates on the original and the coupled process differ by a polynomial in T times rho^u, on every path.
  reason      No violation was found at 1,754 points.
  tightest at d = 1, rho = 0, matrix = alternating, link = leaky_relu(0.1), noise = rademacher(sigma=3), N = 1, B = 1, u = 0, step = 1e-6
  sides       2e-6 &lt;= 4e-6 (confirmed, 195 samples, component 1)
  ratio       0.5
  premise     Assumptions 1 and 5
  premise     gamma &lt; 1 / (2 R_max)
  premise     a_0 = 0
  note        The statement omits a_0 = 0, which it requires and which the algorithm satisfies.
  explored    d: 1 to 4; rho: 0 to 0.999756; matrix: diagonal, random, non_normal, alternating, rotation; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); N: 1 to 3; B: 1 to 6; u: 0 to 6; step: 1e-06 to 0.999999
  points      1,676 confirmed, 78 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        312,594 samples, 1,754 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:108
  replay      lemmacheck replay report.json lemma-4</system-out>
    </testcase>
    <testcase name="eq-20" classname="checks/coupling.py" file="checks/coupling.py" line="132">
      <system-out>eq-20: pass
  statement   Except with probability 1 / (2 T^alpha), R bounds the covariates of both processes, and beta both noises.
  reason      No violation was found at 16,512 points.
  tightest at T = 2, d = 1, rho = 0, alpha = 10
  sides       1.37e-15 &lt;= 0.0004883 (confirmed)
  ratio       2.81e-12
  premise     R and beta as in Section C.4
  premise     the linear system with A* = rho I and normal noise
  note        The probability is far too small to sample, so the left side is the union bound with exact chi-squared tails, which is at least the probability itself.
  note        Possible scan error: the right side is barely legible, and is read as the proof of Claim 5 uses it.
  explored    T: 2 to 1000000; d: 1 to 100; rho: 0 to 1; alpha: 10 to 20
  points      16,512 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        16,512 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/coupling.py:132
  replay      lemmacheck replay report.json eq-20</system-out>
    </testcase>
    <testcase name="eq-125" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="42">
      <system-out>eq-125: pass
  statement   The cross moment splits along a second path, which restarts independently at time s on the same noise.
  reason      No violation was found at 28 points.
  tightest at d = 3, rho = 0, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), c_rho = 1, u = [0, 1, 0], lag = 1
  sides       81 [80.99, 81] &lt;= 162 [161.9, 162] (confirmed, 152,629 samples)
  ratio       0.5 [0.499, 0.501]
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     a stationary path
  explored    d: 1 to 6; rho: 0 to 0.99585; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), relu(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: gaussian(), spikes(0.2), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4; u: entries from -1 to 1; lag: 0 to 4
  points      28 confirmed
  work        302,775 samples, 1,046 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/cross_moments.py:42
  replay      lemmacheck replay report.json eq-125</system-out>
    </testcase>
    <testcase name="eq-127" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="87">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-127: fail (erratum)
  statement   The mixed fourth moment is bounded by splitting at |X|^2 = R.
  reason      It is violated at the witness.
  witness     rho = 0.999999999999, R = 1e-12, length = 1000000000000.001
  sides       7.5e47 &lt;= 3.062e24 (violated)
  ratio       2.45e23
  simplest    rho = 0, R = 1, length = 1000000000000
  its sides   3e24 &lt;= 1e24 (violated)
  erratum     The last term does not grow with x, while the other two are quadratic in it. It needs a factor |x|^2, which is 1 at the unit vectors where the paper uses it.
  premise     d = 1, the identity link and Gaussian noise
  explored    rho: 0 to 1; R: 1e-12 to 1e+12; length: 0 to 1e+12
  points      471 confirmed, 8 violated, 10 within tolerance
  work        1,483 evaluations
  guarantee   certified: the witness was evaluated again in exact arithmetic, and no value computed in floats entered
  source      checks/cross_moments.py:87
  replay      lemmacheck replay report.json eq-127</skipped>
    </testcase>
    <testcase name="eq-127/repaired" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="101">
      <system-out>eq-127/repaired: pass
  statement   The split at |X|^2 = R holds with a factor |x|^2 on its last term.
  reason      No violation was found at 9,811 points.
  tightest at rho = 0.2248, R = 2.89439, length = 38645.1
  sides       4.97e9 &lt;= 9.85e9 (confirmed)
  ratio       0.505
  repairs     eq-127
  premise     d = 1, the identity link and Gaussian noise
  explored    rho: 0 to 1 - 1e-1024; R: 1e-1024 to 1e+1024; length: 0 to 1e+1024
  points      9,282 confirmed, 529 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        9,916 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_moments.py:101
  replay      lemmacheck replay report.json eq-127/repaired</system-out>
    </testcase>
    <testcase name="eq-128" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="114">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">eq-128: fail (erratum)
  statement   The mixed fourth moment is at most x'Gx times the typical squared norm, up to a logarithm.
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = diagonal, noise = gaussian(), u = [1], C = 9.999999999999763e+299
  sides       3 &lt;= 0 (violated)
  remark      not certified, since a value that was computed in floats, or a tie between irrational numbers, entered
  erratum     At d = 1 the logarithm tends to 0 with rho, and the left side does not. With log(ed / (1 - rho)) the step holds.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  explored    d: 1; rho: 0; matrix: diagonal; noise: gaussian(); u: entries from 1
  points      1 violated
  work        1 evaluation
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_moments.py:114
  replay      lemmacheck replay report.json eq-128</skipped>
    </testcase>
    <testcase name="eq-128/repaired" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="132">
      <system-out>eq-128/repaired: pass
  statement   The bound on the mixed fourth moment holds with log(ed / (1 - rho)).
  reason      No violation was found at 27 points. A missing factor would have been seen as rho → 1 (to 1/(1 - rho) = 1.12e+11). It would not have been seen in d, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 1, rho = 0, matrix = diagonal, noise = spikes(0.01), u = [1], C = 100
  sides       100 &lt;= 100 (within tolerance)
  ratio       1
  constants   C = 100 [99.9, 101]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1.12e+11
  repairs     eq-128
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, random, non_normal, alternating, rotation; noise: spikes(0.01), gaussian(), uniform(sigma=0.2), rademacher(sigma=3); u: entries from -1 to 1
  points      21 confirmed, 6 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        897 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_moments.py:132
  replay      lemmacheck replay report.json eq-128/repaired</system-out>
    </testcase>
    <testcase name="lemma-14/scale" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="156">
      <skipped type="fail (erratum)" message="No constant exists: C grows like length^2 as length → ∞, followed to length = 1e+1000.">lemma-14/scale: fail (erratum)
  statement   Lemma 14(1), for a vector x of any length: the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag)).
  reason      No constant exists: C grows like length^2 as length → ∞, followed to length = 1e+1000.
  witness     d = 1, rho = 0.5, matrix = random, noise = spikes(0.01), u = [-1], length = 1e125, lag = 0, C = 5111.28
  sides       n/a &lt;= n/a (trivial)
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1e+12
  growth      C grows like length^2 as length → ∞, followed to length = 1e+1000
  erratum     The last term is quadratic in x and the other two are quartic, so no constant suffices as x grows; (129) has the same form. A factor |x|^2 repairs it, and Lemma 15 uses unit vectors only.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  premise     rho &gt;= 1/2, which excludes the erratum of the logarithm
  explored    d: 1 to 6; rho: 0.5 to 1; matrix: random; noise: spikes(0.01); u: entries from -1 to 1; length: 2.0311e-11 to 1e+125; lag: 0 to 20
  work        2,226 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_moments.py:156
  replay      lemmacheck replay report.json lemma-14/scale</skipped>
    </testcase>
    <testcase name="lemma-14/scale-repaired" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="176">
      <system-out>lemma-14/scale-repaired: pass
  statement   Lemma 14(1) holds for every x, with the factor |x|^2 and with log(ed / (1 - rho)).
  reason      No violation was found at 28 points. A missing factor would have been seen as length → ∞ (to length = 1e+1000). It would not have been seen as rho → 1, where the bound has slack; in d or in lag, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 1, rho = 0, matrix = diagonal, noise = spikes(0.01), u = [1], length = 1e125, lag = 0, C = 98
  sides       n/a &lt;= n/a (within tolerance)
  remark      the sides are 1.00000e+502 and 1.00000e+502
  ratio       1
  constants   C = 98 [97.9, 98.1]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1e+12
  growth      C stays bounded as length → ∞, followed to length = 1e+1000
  repairs     lemma-14/scale
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, alternating, random, rotation, non_normal; noise: spikes(0.01), gaussian(), uniform(sigma=0.2), rademacher(sigma=3); u: entries from -1 to 1; length: 0 to 1e+250; lag: 0 to 20
  points      19 confirmed, 9 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        2,195 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_moments.py:176
  replay      lemmacheck replay report.json lemma-14/scale-repaired</system-out>
    </testcase>
    <testcase name="lemma-14/logarithm" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="197">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">lemma-14/logarithm: fail (erratum)
  statement   Lemma 14(1), for a unit vector x: the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag)).
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = diagonal, noise = gaussian(), u = [-1], lag = 0, C = 9.999999999999763e+299
  sides       3 &lt;= 2 (violated)
  remark      not certified, since a value that was computed in floats, or a tie between irrational numbers, entered
  ratio       1.5
  erratum     At d = 1 the logarithm tends to 0 with rho, so the required constant at t = s grows like 1 / rho. With log(ed / (1 - rho)) the lemma holds.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  premise     |x| = 1
  note        It fails only at t = s. The scan does not distinguish t &gt; s from t &gt;= s, but Lemma 15's proof uses t = s.
  explored    d: 1; rho: 0; matrix: diagonal; noise: gaussian(); u: entries from -1; lag: 0
  points      1 violated
  work        1 evaluation
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_moments.py:197
  replay      lemmacheck replay report.json lemma-14/logarithm</skipped>
    </testcase>
    <testcase name="lemma-14/logarithm-repaired" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="215">
      <system-out>lemma-14/logarithm-repaired: pass
  statement   With log(ed / (1 - rho)), Lemma 14(1) holds at unit vectors for every link.
  reason      No violation was found at 27 points. A missing factor would not have been seen as rho → 1, where the bound has slack; in d or in lag, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 1, rho = 0, matrix = diagonal, link = identity(), noise = spikes(0.2), u = [1], lag = 0, C = 3.04731
  sides       4.994 [4.959, 5.023] &lt;= 5.039 [4.991, 5.08] (within tolerance, 53,948 samples)
  ratio       0.991 [0.976, 1.01]
  constants   C = 3 [2.95, 3.05]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1020
  repairs     lemma-14/logarithm
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     |x| = 1
  explored    d: 1 to 6; rho: 0 to 0.999017; matrix: diagonal, random, alternating, rotation, non_normal; link: identity(), relu(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: spikes(0.2), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); u: entries from -1 to 1; lag: 0 to 20
  points      26 confirmed, 1 within tolerance
  power       a violation of 3.4% at the tightest point would have been detected
  work        161,351 samples, 888 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_moments.py:215
  replay      lemmacheck replay report.json lemma-14/logarithm-repaired</system-out>
    </testcase>
    <testcase name="lemma-14/heavy-tailed" classname="checks/cross_moments.py" file="checks/cross_moments.py" line="246">
      <system-out>lemma-14/heavy-tailed: pass
  statement   Lemma 14(2): with only a fourth moment, the cross moment exceeds 2 (x'Gx)^2 by O(rho^(2 lag)).
  reason      No violation was found at 2,029 points.
  tightest at d = 4, rho = 0, matrix = random, noise = uniform(sigma=0.2), c_rho = 1.03992, u = [-0.707107, 0, -0.707107, 0], length = 0.243276, lag = 17
  sides       5.604e-6 &lt;= 1.121e-5 (confirmed)
  ratio       0.5
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     Assumption 6
  premise     a stationary path
  premise     the identity link, for which the moments are exact
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, random, alternating, rotation, non_normal; noise: gaussian(), student_t(4.1), uniform(sigma=0.2), spikes(0.01), rademacher(sigma=3); c_rho: 1 to 4; u: entries from -1 to 1; length: 0 to 1e+512; lag: 0 to 20
  points      1,922 confirmed, 107 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        2,035 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_moments.py:246
  replay      lemmacheck replay report.json lemma-14/heavy-tailed</system-out>
    </testcase>
    <testcase name="claim-2" classname="checks/cross_terms.py" file="checks/cross_terms.py" line="25">
      <system-out>claim-2: pass (relaxed)
  statement   The cross terms of samples in one buffer have a mean of order gamma^4, and mean 0 with a linear link.
  reason      No violation was found at 29 points. A missing factor would not have been seen as step → 0, where the bound has slack; in N, in rho, in sigma, in B, in d or in starts, whose domain has no open limit.
  tightest at N = 3, B = 2, d = 1, rho = 1e-100, matrix = non_normal, link = smooth(0.5), sigma = 10, step = 0.576968, starts = [[-1], [1], [-1]], C = 0.173448
  sides       6.422e-5 &lt;= 6.422e-5 (confirmed)
  ratio       1
  constants   C = 0.173 [0.173, 0.174]
  growth      C stays bounded as step → 0, followed to 1/step = 2.12e+74
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     Rademacher noise; expectations are exact, given the buffers' initial states
  note        Gap in the proof: it uses Lemma 8 on an event that does not bound the resampled covariates. Bounding them too adds another T^-alpha, which the bound absorbs.
  explored    N: 2 to 3; B: 1 to 3; d: 1 to 2; rho: 0 to 0.9; matrix: non_normal, diagonal, rotation, random, alternating; link: smooth(0.5), identity(); sigma: 0.1 to 10; step: 4.72667e-75 to 1; starts: entries from -1 to 1
  points      15 confirmed, 14 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        619 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_terms.py:25
  replay      lemmacheck replay report.json claim-2</system-out>
    </testcase>
    <testcase name="claim-3" classname="checks/cross_terms.py" file="checks/cross_terms.py" line="45">
      <system-out>claim-3: pass (relaxed)
  statement   The cross terms of samples in different buffers have a mean of order gamma^2 times sqrt(variance).
  reason      No violation was found at 29 points. A missing factor would not have been seen as step → 0, where the bound has slack; in N, in rho, in sigma, in B, in d or in starts, whose domain has no open limit.
  tightest at N = 3, B = 1, d = 1, rho = 0, matrix = diagonal, link = smooth(0.5), sigma = 10, step = 0.869607, starts = [[-1], [1], [1]], C = 0.155125
  sides       0.001481 &lt;= 0.001481 (confirmed)
  ratio       1
  constants   C = 0.155 [0.155, 0.156]
  growth      C stays bounded as step → 0, followed to 1/step = 1.95e+09
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     Rademacher noise; expectations are exact, given the buffers' initial states
  note        Gap in the proof: it uses Lemma 8 on an event that does not bound the resampled covariates. Bounding them too adds another T^-alpha, which the bound absorbs.
  explored    N: 2 to 3; B: 1 to 3; d: 1 to 2; rho: 0 to 0.9; matrix: diagonal, alternating, rotation, random, non_normal; link: smooth(0.5), identity(); sigma: 0.1 to 10; step: 1e-12 to 1; starts: entries from -1 to 1
  points      23 confirmed, 6 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        736 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_terms.py:45
  replay      lemmacheck replay report.json claim-3</system-out>
    </testcase>
    <testcase name="lemma-22" classname="checks/cross_terms.py" file="checks/cross_terms.py" line="74">
      <system-out>lemma-22: pass (relaxed)
  statement   Requiring that the later buffer also stay bounded after its resampling barely changes the mean cross term. R is the fraction `share` of the largest squared norm that a covariate can have.
  reason      No violation was found at 651 points.
  tightest at N = 2, B = 2, d = 2, rho = 0.0411649, matrix = non_normal, link = smooth(0.5), sigma = 8.59673, step = 0.965521, starts = [[-0.95294, 0], [0.811084, 0]], share = 1
  sides       2.414e-6 &lt;= 2.414e-6 (within tolerance)
  ratio       1
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free; and alpha &gt;= 10: R is so small that a buffer leaves D with a sizeable probability, which replaces T^-alpha
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     Rademacher noise; expectations are exact, given the buffers' initial states
  explored    N: 2 to 3; B: 1 to 3; d: 1 to 2; rho: 0 to 0.9; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), smooth(0.5); sigma: 0.1 to 10; step: 1e-12 to 1; starts: entries from -1 to 1; share: 0.01 to 1
  points      599 confirmed, 52 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        651 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_terms.py:74
  replay      lemmacheck replay report.json lemma-22</system-out>
    </testcase>
    <testcase name="eq-74" classname="checks/cross_terms.py" file="checks/cross_terms.py" line="109">
      <system-out>eq-74: pass
  statement   A sample's noise is uncorrelated with its resampled direction, against an earlier variance term. This holds for each sample `k` and each resampled noise `fresh`. The sides are the means of the positive and negative parts.
  reason      No violation was found at 1,258 points.
  tightest at N = 2, B = 3, d = 1, rho = 0.704262, matrix = non_normal, link = smooth(0.5), sigma = 1.3145, step = 0.727327, starts = [[-0.491143], [0.334832]], k = 4, fresh = [0.370988]
  sides       1.113e-5 == 1.113e-5 (within tolerance)
  ratio       1
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     Rademacher noise; expectations are exact, given the buffers' initial states
  explored    N: 2 to 3; B: 1 to 3; d: 1 to 2; rho: 0 to 0.9; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), smooth(0.5); sigma: 0.1 to 10; step: 1e-12 to 1; starts: entries from -1 to 1; k: 1 to 5; fresh: entries from -1 to 1
  points      99 confirmed, 1,159 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,258 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/cross_terms.py:109
  replay      lemmacheck replay report.json eq-74</system-out>
    </testcase>
    <testcase name="claim-4" classname="checks/cross_terms.py" file="checks/cross_terms.py" line="130">
      <system-out>claim-4: pass (relaxed)
  statement   A variance term is nearly uncorrelated with what the noise of later buffers adds to it.
  reason      No violation was found at 28 points. A missing factor would not have been seen as step → 0, where the bound has slack; in N, in rho, in sigma, in B, in t1, in d or in starts, whose domain has no open limit.
  tightest at N = 3, B = 1, d = 1, rho = 2.37137e-16, matrix = diagonal, link = smooth(0.5), sigma = 10, step = 0.755492, starts = [[1], [-1], [1]], t1 = 1, C = 0.487955
  sides       0.0002905 &lt;= 0.0002905 (confirmed)
  ratio       1
  constants   C = 0.488 [0.487, 0.488]
  growth      C stays bounded as step → 0, followed to 1/step = 1.95e+09
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     Rademacher noise; expectations are exact, given the buffers' initial states
  note        The unnamed polynomial is taken to be the powers of R that make each term dimensionless.
  note        Gap in the proof: it uses Lemma 8 on an event that does not bound the resampled covariates. Bounding them too adds another T^-alpha, which the bound absorbs.
  note        Gap in the proof: it absorbs terms of order gamma^2 T^(2 - alpha/2) into gamma^(7/2) T^2, which needs a lower bound on gamma. Theorem 6 assumes one, and the claim does not.
  explored    N: 2 to 3; B: 1 to 3; d: 1 to 2; rho: 0 to 0.9; matrix: diagonal, random, rotation, non_normal, alternating; link: smooth(0.5), identity(); sigma: 0.1 to 10; step: 1e-12 to 1; starts: entries from -1 to 1; t1: 1 to 2
  points      22 confirmed, 6 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,431 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/cross_terms.py:130
  replay      lemmacheck replay report.json claim-4</system-out>
    </testcase>
    <testcase name="eq-21" classname="checks/decomposition.py" file="checks/decomposition.py" line="36">
      <system-out>eq-21: pass
  statement   The last iterate of SGD-RER on the coupled process is a* plus the bias (22) plus the variance term (23). The left side comes from the estimator itself, and the right side from the products H.
  reason      No violation was found at 2,806 points.
  tightest at d = 1, rho = 0.9, matrix = non_normal, link = identity(), noise = gaussian(), N = 2, stretch = 6, u = 2, step = 0.504179, distance = 1.31598
  sides       2.215 == 2.215 (within tolerance, 997 samples, component 0)
  ratio       1
  premise     Assumption 1
  explored    d: 1 to 4; rho: 0.0, 0.9, 0.5; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); N: 1 to 3; stretch: 1 to 6; u: 0 to 2; step: 1e-06 to 1; distance: 0 to 2
  points      68 confirmed, 2,738 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        384,210 samples, 2,806 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:36
  replay      lemmacheck replay report.json eq-21</system-out>
    </testcase>
    <testcase name="eq-136" classname="checks/decomposition.py" file="checks/decomposition.py" line="76">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-136: fail (erratum)
  statement   An iterate partway through a buffer is a* plus the bias plus the noise terms, each times its slope.
  reason      It is violated at the witness.
  witness     d = 2, states = 3, B = 2, path = [[0.009028631849526068, 0.010838408656955], [0.013833994372746277, -0.002754575531130025], [0, 0]], truth = [-0.9960728244230225, 0.016820655426422273], start = [-1.9999999613920874, -0.5798801622770907], link = leaky_relu(0.1), step = 0.9915994041366156, j = 2
  sides       1.079 == -0.3045 (violated, component 1)
  remark      not certified, since a value that was computed in floats, or a tie between irrational numbers, entered
  simplest    d = 1, states = 3, B = 1, path = [[0], [1], [0]], truth = [-1], start = [0], link = smooth(0.5), step = 1, j = 1
  its sides   0 == -0.21 (violated, component 0)
  erratum     Each noise term carries a factor phi'(xi) that the recursion (18) does not produce. After one step from a* with slope 1/2, the formula gives half the true error.
  premise     Assumption 1
  note        The proof of Proposition 3 only bounds this factor by 1, so nothing that follows changes.
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); step: 1e-12 to 1; j: 1 to 6
  points      8 confirmed, 17 violated, 67 within tolerance
  work        356 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:76
  replay      lemmacheck replay report.json eq-136</skipped>
    </testcase>
    <testcase name="eq-136/repaired" classname="checks/decomposition.py" file="checks/decomposition.py" line="92">
      <system-out>eq-136/repaired: pass
  statement   An iterate partway through a buffer is a* plus the bias plus the noise terms, as in (21).
  reason      No violation was found at 4,647 points.
  tightest at d = 1, states = 7, B = 1, path = [[-0.899169], [1.82484], [3.66033], [2.38259], [1.1216], [0.250833], [-4]], truth = [1], start = [0.0356247], link = leaky_relu(0.1), step = 1, j = 1
  sides       0.2747 == 0.2747 (within tolerance, component 0)
  ratio       1
  repairs     eq-136
  premise     Assumption 1
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); step: 1e-1024 to 1; j: 1 to 6
  points      1,531 confirmed, 3,116 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        4,727 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:92
  replay      lemmacheck replay report.json eq-136/repaired</system-out>
    </testcase>
    <testcase name="lemma-5" classname="checks/decomposition.py" file="checks/decomposition.py" line="99">
      <system-out>lemma-5: pass
  statement   On any data, the squared error is at most twice the squared bias plus twice the squared variance term.
  reason      No violation was found at 7,825 points.
  tightest at d = 1, states = 7, B = 3, path = [[3.83013], [3.26502], [0.557989], [-3.91188], [-2.62489], [3.29794], [-1.51823]], truth = [1], start = [-1.29045], link = identity(), step = 0.152294
  sides       1.425 &lt;= 1.425 (within tolerance, component 0)
  ratio       1
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); step: 1e-1024 to 1
  points      7,793 confirmed, 32 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,870 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:99
  replay      lemmacheck replay report.json lemma-5</system-out>
    </testcase>
    <testcase name="lemma-6" classname="checks/decomposition.py" file="checks/decomposition.py" line="114">
      <system-out>lemma-6: pass
  statement   The outer products of the propagated covariates, weighted by their slopes, telescope to at most I - H'H. The sum S_k omits the last k - 1 buffers.
  reason      No violation was found at 7,323 points.
  tightest at d = 1, states = 4, B = 1, path = [[0], [3.93175], [0], [-0.735755]], truth = [1], start = [2], link = identity(), step = 0.731614, k = 2
  sides       0.7854 &lt;= 0.7854 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     the event D: no covariate's squared norm exceeds R
  premise     gamma R &lt; 1
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); step: 1e-1024 to 1 - 1e-1024; k: 1 to 6
  points      7,111 confirmed, 212 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,378 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:114
  replay      lemmacheck replay report.json lemma-6</system-out>
    </testcase>
    <testcase name="eq-27" classname="checks/decomposition.py" file="checks/decomposition.py" line="134">
      <system-out>eq-27: pass
  statement   The squared variance term is the sum of the diagonal terms (28) and the cross terms (29).
  reason      No violation was found at 7,254 points.
  tightest at d = 3, states = 7, B = 6, path = [[-0.117398, -0.0624185, 0.0108907], [0.119949, 1.00504, 0.286267], [-0.921155, 0.729136, -0.0689676], [-1.12744, 0.111272, 0.0432078], [1.59034, 1.24815, 0.0229007], [-0.075968, 0.437151, 0.337565], [-1.16281, -0.801532, -0.203139]], truth = [-0.683013, -0.676044, 0.196757], start = [0.560668, 0.918048, -0.0684579], link = identity(), step = 0.136102
  sides       0.04099 == 0.04099 (within tolerance)
  ratio       1
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); step: 1e-12 to 1
  points      3,453 confirmed, 3,801 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,327 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:134
  replay      lemmacheck replay report.json eq-27</system-out>
    </testcase>
    <testcase name="lemma-9" classname="checks/decomposition.py" file="checks/decomposition.py" line="150">
      <system-out>lemma-9: pass
  statement   The cross terms between buffers sum to each noise term times the variance term from before its buffer.
  reason      No violation was found at 4,660 points.
  tightest at d = 3, states = 7, B = 1, path = [[2.23858, 0.0653487, 0], [-3.78509, -0.0919346, 0], [1.51264, 0, 0], [-2.22186, -0.0705123, 0], [3.8661, 0.0799079, 0], [-0.207027, 0, 0], [-3.79029, 0, 0]], truth = [1, 0, 1], start = [2, -2, -2], link = leaky_relu(0.1), step = 0.19251
  sides       0.2973 == 0.2973 (within tolerance)
  ratio       1
  note        Possible scan error: the factor 2 gamma is illegible in (54), and is taken from (144).
  explored    d: 1 to 3; states: 3 to 7; B: 1 to 3; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); step: 1e-12 to 1
  points      3,471 confirmed, 1,189 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        4,679 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/decomposition.py:150
  replay      lemmacheck replay report.json lemma-9</system-out>
    </testcase>
    <testcase name="proposition-3" classname="checks/excursions.py" file="checks/excursions.py" line="42">
      <system-out>proposition-3: pass
  statement   Given D and E, no iterate's excursion exceeds the noise of the buffers that it still depends on. The probability that one does is at most `failure`, which is N delta.
  reason      No violation was found at 26 points. A missing factor would not have been seen as step → 0, where the bound has slack; in d, in N, in stretch, in distance or in failure, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = section_c4, rho = 0, N = 4, stretch = 1, distance = 0, failure = 0.02, C = 6.96259e-7
  sides       0.01096 [0.007175, 0.0159] &lt;= 0.02 (confirmed, 11,134 samples)
  ratio       0.548 [0.358, 0.795]
  constants   C = 6.95e-7 [6.95e-7, 6.97e-7]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        Gap in the proof: it applies Theorem 11, which conditions on D alone, given the event E as well. Within Section C.4 the two conditional distributions differ by less than T^-alpha.
  explored    d: 1 to 3; matrix: random, diagonal, alternating, rotation, non_normal; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2; distance: 0 to 1; failure: 0.02 to 0.9
  points      26 confirmed
  power       a violation of 110% at the tightest point would have been detected; probabilities down to 0.065 were resolvable
  work        45,209 samples, 173 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/excursions.py:42
  replay      lemmacheck replay report.json proposition-3</system-out>
    </testcase>
    <testcase name="proposition-3/long-run" classname="checks/excursions.py" file="checks/excursions.py" line="42">
      <system-out>proposition-3/long-run: pass (relaxed)
  statement   Given D and E, no iterate's excursion exceeds the noise of the buffers that it still depends on. The probability that one does is at most `failure`, which is N delta.
  reason      No violation was found at 31 points. A missing factor would have been seen as N → ∞ (to N = 3410). It would not have been seen as step → 0, where the bound has slack; in d, in stretch, in distance or in failure, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 0.711791, tuning = snug, rho = 0, N = 34, stretch = 1, distance = 0, failure = 0.02, C = 0.207324
  sides       0.01707 [0.0147, 0.01968] &lt;= 0.02 (confirmed, 52,834 samples)
  ratio       0.854 [0.735, 0.984]
  constants   C = 0.205 [0.203, 0.208]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C stays bounded as N → ∞, followed to N = 3410
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        Gap in the proof: it applies Theorem 11, which conditions on D alone, given the event E as well. Within Section C.4 the two conditional distributions differ by less than T^-alpha.
  explored    d: 1 to 3; matrix: random, diagonal, alternating, non_normal, rotation; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 3408; stretch: 1 to 4; distance: 0 to 1; failure: 0.02 to 0.9
  points      31 confirmed
  power       a violation of 41% at the tightest point would have been detected; probabilities down to 0.021 were resolvable
  work        420,590 samples, 1,214 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/excursions.py:42
  replay      lemmacheck replay report.json proposition-3/long-run</system-out>
    </testcase>
    <testcase name="lemma-7/bounded" classname="checks/excursions.py" file="checks/excursions.py" line="59">
      <system-out>lemma-7/bounded: pass
  statement   Equations (34) and (35): no iterate's excursion exceeds a multiple of sqrt(R beta) / (zeta lambda_min).
  reason      No violation was found at 29 points. A missing factor would not have been seen as step → 0, where the bound has slack; in d, in N, in stretch or in distance, whose domain has no open limit.
  tightest at d = 1, matrix = alternating, link = identity(), noise = spikes(0.25), step = 1, tuning = section_c4, rho = 0, N = 2, stretch = 1, distance = 1e-12, C = 3.21515e-6
  sides       0.0006376 &lt;= 0.001116 (confirmed, 4,660 samples)
  ratio       0.572
  constants   C = 3.22e-6 [3.21e-6, 3.22e-6]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        A probability of T^-alpha is too small to sample, so the bound is checked on every sampled path on which D and E hold. The probability of those events is eq-20.
  explored    d: 1 to 3; matrix: alternating, diagonal, random, rotation, non_normal; link: identity(), smooth(0.5); noise: spikes(0.25), rademacher(sigma=3), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2; distance: 0 to 1
  points      29 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        47,718 samples, 382 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/excursions.py:59
  replay      lemmacheck replay report.json lemma-7/bounded</system-out>
    </testcase>
    <testcase name="experiment/section-7/streaming" classname="checks/experiments.py" file="checks/experiments.py" line="86">
      <system-out>experiment/section-7/streaming: pass
  statement   On most draws SGD-RER is within a factor 3 of Quasi-Newton and beats SGD-ER, which beats forward SGD.
  reason      No violation was found at 1 point.
  tightest at noise = gaussian()
  sides       1 [0.8832, 1] &gt;= 0.5 (confirmed, 96 samples, component 0)
  ratio       0 [0, 0.234]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 100,000, B = 240, u = 10, and the step 5 log(T) / T
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  points      1 confirmed
  power       a violation of 270% at the tightest point would have been detected; probabilities down to 0.12 were resolvable
  work        96 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:86
  replay      lemmacheck replay report.json experiment/section-7/streaming</system-out>
    </testcase>
    <testcase name="experiment/section-7/offline" classname="checks/experiments.py" file="checks/experiments.py" line="93">
      <system-out>experiment/section-7/offline: pass
  statement   On most draws Quasi-Newton beats GLMtron after 30 iterations each, and 200 bring GLMtron within 25% of it.
  reason      No violation was found at 1 point.
  tightest at noise = gaussian()
  sides       1 [0.8869, 1] &gt;= 0.5 (confirmed, 96 samples, component 0)
  ratio       0 [0, 0.227]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 10,000
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  points      1 confirmed
  power       a violation of 270% at the tightest point would have been detected; probabilities down to 0.11 were resolvable
  work        96 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:93
  replay      lemmacheck replay report.json experiment/section-7/offline</system-out>
    </testcase>
    <testcase name="experiment/appendix-a/buffer" classname="checks/experiments.py" file="checks/experiments.py" line="120">
      <system-out>experiment/appendix-a/buffer: pass
  statement   On most draws, buffers of 100 to 2000 are within a factor 5 of 240, and 10,000 is over 3 times worse.
  reason      No violation was found at 1 point.
  tightest at noise = gaussian()
  sides       0.9874 [0.9005, 1] &gt;= 0.5 (confirmed, 159 samples, component 0)
  ratio       0.0252 [5.65e-5, 0.199]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 100,000, B = 240, u = 10, and the step 5 log(T) / T
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  points      1 confirmed
  power       a violation of 190% at the tightest point would have been detected; probabilities down to 0.07 were resolvable
  work        159 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:120
  replay      lemmacheck replay report.json experiment/appendix-a/buffer</system-out>
    </testcase>
    <testcase name="experiment/appendix-a/glmtron-step" classname="checks/experiments.py" file="checks/experiments.py" line="151">
      <system-out>experiment/appendix-a/glmtron-step: pass
  statement   GLMtron converges at its step on at least 3 draws in 4, and fails at 1.5 times that on at least 1 in 10.
  reason      No violation was found at 1 point.
  tightest at noise = gaussian()
  sides       0.4062 [0.2804, 0.5413] &gt;= 0.1 (confirmed, 256 samples, component 1)
  ratio       0.246 [0.184, 0.357]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 10,000
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  note        Appendix A reports divergence at about 1.5 times the step. That is near the stability limit: over random bases about 4 draws in 10 diverge.
  points      1 confirmed
  power       a violation of 160% at the tightest point would have been detected; probabilities down to 0.044 were resolvable
  work        256 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:151
  replay      lemmacheck replay report.json experiment/appendix-a/glmtron-step</system-out>
    </testcase>
    <testcase name="experiment/appendix-a/heavy-tails" classname="checks/experiments.py" file="checks/experiments.py" line="164">
      <system-out>experiment/appendix-a/heavy-tails: pass
  statement   With Student-t noise too, on most draws SGD-RER is within a factor 5 of Quasi-Newton and beats both others.
  reason      No violation was found at 1 point.
  tightest at noise = student_t(4.1, sigma=1.39728)
  sides       0.9115 [0.792, 0.9754] &gt;= 0.5 (confirmed, 192 samples, component 0)
  ratio       0.177 [0.0492, 0.416]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 100,000, B = 240, u = 10, and the step 5 log(T) / T
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  points      1 confirmed
  power       a violation of 170% at the tightest point would have been detected; probabilities down to 0.06 were resolvable
  work        192 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:164
  replay      lemmacheck replay report.json experiment/appendix-a/heavy-tails</system-out>
    </testcase>
    <testcase name="experiment/appendix-a/heavy-tails-glmtron" classname="checks/experiments.py" file="checks/experiments.py" line="171">
      <system-out>experiment/appendix-a/heavy-tails-glmtron: pass
  statement   Student-t noise makes GLMtron fail at its step on at least 1 draw in 4, through its variance of 1.95. With half the step, or with the same tails at variance 1, GLMtron converges on at least 3 draws in 4.
  reason      No violation was found at 1 point.
  tightest at no parameters
  sides       0.6523 [0.5155, 0.7738] &gt;= 0.25 (confirmed, 256 samples, component 0)
  ratio       0.383 [0.323, 0.485]
  premise     d = 5, rho = 0.98, leaky ReLU of slope 0.5, and a new random basis for each draw
  premise     T = 10,000
  note        Reconstructed: the setting of Section 7 is in the main body, which the audit did not read.
  points      1 confirmed
  power       a violation of 120% at the tightest point would have been detected; probabilities down to 0.045 were resolvable
  work        256 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/experiments.py:171
  replay      lemmacheck replay report.json experiment/appendix-a/heavy-tails-glmtron</system-out>
    </testcase>
    <testcase name="lemma-18/norm" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="39">
      <system-out>lemma-18/norm: pass
  statement   The matrix of (115) has norm sqrt(1/16 + epsilon^2).
  reason      No violation was found at 481 points.
  tightest at d = 130, epsilon = 3.06678
  sides       3.077 == 3.077 (within tolerance)
  ratio       1
  explored    d: 2 to 130; epsilon: 0 to 1e+12
  points      481 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        481 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/lower_bound.py:39
  replay      lemmacheck replay report.json lemma-18/norm</system-out>
    </testcase>
    <testcase name="lemma-18/excursion" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="51">
      <system-out>lemma-18/excursion: pass
  statement   From any state, each coordinate exceeds 1/2 at the next step with a probability bounded away from 0.
  reason      No violation was found at 30 points. A missing factor would have been seen as d → ∞ (to d = 1090), as epsilon → 0.968246 (to 1/(0.968246 - epsilon) = 1e+12), as state → -∞ (to |state| = 1e+150) and as state → ∞ (to state = 1e+150).
  tightest at d = 2, epsilon = 0, state = 0, p_1 = 0.308538
  sides       0.3085 &gt;= 0.3085 (confirmed)
  ratio       1
  constants   p_1 = 0.309 [0.308, 0.309]
  growth      1/p_1 stays bounded as d → ∞, followed to d = 1090
  growth      1/p_1 stays bounded as epsilon → 0.968246, followed to 1/(0.968246 - epsilon) = 1e+12
  growth      1/p_1 stays bounded as state → -∞, followed to |state| = 1e+150
  growth      1/p_1 stays bounded as state → ∞, followed to state = 1e+150
  premise     every coordinate of X_t equals `state`; for i &lt; d only the i-th matters
  note        Possible scan error: the proof's last display has an equality where it needs &gt;=.
  explored    d: 2 to 1089; epsilon: 0 to 0.968246; state: -1e+150 to 1e+150
  points      30 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        887 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:51
  replay      lemmacheck replay report.json lemma-18/excursion</system-out>
    </testcase>
    <testcase name="lemma-19" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="68">
      <system-out>lemma-19: pass
  statement   The last unit is active with a probability that is exponentially small in d; exact, and in logarithms.
  reason      No violation was found at 23 points. A missing factor would have been seen as d → ∞ (to d = 4.5e+15) and as t → ∞ (to t = 4.5e+15). The constants' joint scale is 205, from which C_0 could be tightened alone.
  tightest at d = 4503599627370484, t = 2, C_0 = 205.312, C_1 = 0.00487064
  sides       2.194e13 &gt;= 2.194e13 (confirmed)
  ratio       1
  constants   C_0 = 0.466 [0.465, 0.466], C_1 = 0.00487 [0.00487, 0.00488] (which hold together)
  growth      C_0 or 1/C_1 stays bounded as d → ∞, followed to d = 4.5e+15
  growth      C_0 or 1/C_1 stays bounded as t → ∞, followed to t = 4.5e+15
  premise     X_0 = 0
  premise     epsilon &gt; 0, whose value does not change the event
  explored    d: 2 to 4.5036e+15; t: 2 to 4.5036e+15
  points      23 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        504 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:68
  replay      lemmacheck replay report.json lemma-19</system-out>
    </testcase>
    <testcase name="eq-117" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="84">
      <system-out>eq-117: pass
  statement   The mean log-likelihood ratio of simulated paths equals the sum in (117), which is computed exactly.
  reason      No violation was found at 27 points.
  tightest at d = 3, epsilon = 1.9135e-7, T = 5
  sides       3.098e-14 [3.065e-14, 3.134e-14] == 3.099e-14 (within tolerance, 271,742 samples)
  ratio       1 [0.989, 1.02]
  premise     X_0 = 0
  note        Possible scan error: (116) lacks the factor 1/2 that (117) has.
  explored    d: 2 to 3; epsilon: 0 to 1; T: 5 to 20
  points      27 within tolerance
  power       a violation of 2.8% at the tightest point would have been detected
  work        5,478,325 samples, 795 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/lower_bound.py:84
  replay      lemmacheck replay report.json eq-117</system-out>
    </testcase>
    <testcase name="eq-119" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="106">
      <system-out>eq-119: pass
  statement   After the first step, each adds to the divergence an amount that is exponentially small in d.
  reason      No violation was found at 28 points. A missing factor would have been seen as d → ∞ (to d = 4.5e+15), as epsilon → 0 (to 1/epsilon = 1e+100) and as T → ∞ (to T = 4.5e+15).
  tightest at d = 8058, epsilon = 0.25, T = 3, C_0 = 0.25, C_1 = 0.0048
  sides       0.01562 &lt;= 0.01563 (confirmed)
  ratio       1
  constants   C_0 = 0.25 [0.249, 0.251]
  growth      C_0 stays bounded as d → ∞, followed to d = 4.5e+15
  growth      C_0 stays bounded as epsilon → 0, followed to 1/epsilon = 1e+100
  growth      C_0 stays bounded as T → ∞, followed to T = 4.5e+15
  premise     X_0 = 0
  explored    d: 2 to 4.5036e+15; epsilon: 1e-100 to 0.25; T: 1 to 4.5036e+15
  points      25 confirmed, 3 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        633 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:106
  replay      lemmacheck replay report.json eq-119</system-out>
    </testcase>
    <testcase name="lemma-20/pinsker" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="138">
      <system-out>lemma-20/pinsker: pass
  statement   The total variation, estimated from the likelihood ratio, is within Pinsker's bound on the exact divergence.
  reason      No violation was found at 27 points.
  tightest at d = 2, epsilon = 0.00216438, T = 37
  sides       0.003306 [0.003245, 0.003583] &lt;= 0.004242 (confirmed, 57,529 samples)
  ratio       0.779 [0.765, 0.845]
  premise     X_0 = 0
  explored    d: 2 to 66; epsilon: 2.5e-07 to 0.25; T: 2 to 5952
  points      25 confirmed, 1 trivial, 2 within tolerance
  power       a violation of 3.2% at the tightest point would have been detected
  work        946,216 samples, 388 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/lower_bound.py:138
  replay      lemmacheck replay report.json lemma-20/pinsker</system-out>
    </testcase>
    <testcase name="lemma-20/likelihood-ratio" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="151">
      <system-out>lemma-20/likelihood-ratio: pass
  statement   The two distributions are close in total variation, estimated from the likelihood ratio of simulated paths.
  reason      No violation was found at 27 points. A missing factor would have been seen as epsilon → 0 (to 1/epsilon = 1e+12) and as T → ∞ (to T = 4290). It would not have been seen as d → ∞, where the bound has slack.
  tightest at d = 2, epsilon = 0.0191856, T = 2050, c_0 = 0.298226, c_1 = 0.0024
  sides       0.218 [0.1929, 0.2442] &lt;= 0.2635 (confirmed, 1,078 samples)
  ratio       0.827 [0.732, 0.927]
  constants   c_0 = 0.259 [0.225, 0.299]
  growth      c_0 stays bounded as d → ∞, followed to d = 115
  growth      c_0 stays bounded as epsilon → 0, followed to 1/epsilon = 1e+12
  growth      c_0 stays bounded as T → ∞, followed to T = 4290
  premise     X_0 = 0
  explored    d: 2 to 115; epsilon: 1e-12 to 0.25; T: 2 to 4291
  points      26 confirmed, 2 trivial, 1 within tolerance
  power       a violation of 21% at the tightest point would have been detected
  work        722,103 samples, 314 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:151
  replay      lemmacheck replay report.json lemma-20/likelihood-ratio</system-out>
    </testcase>
    <testcase name="lemma-20/divergence" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="168">
      <system-out>lemma-20/divergence: pass
  statement   Pinsker's bound on the exact divergence gives Lemma 20 at dimensions and horizons too large to simulate.
  reason      No violation was found at 29 points. A missing factor would have been seen as d → ∞ (to d = 4.5e+15), as epsilon → 0 (to 1/epsilon = 1e+100) and as T → ∞ (to T = 4.5e+15).
  tightest at d = 64938163, epsilon = 0.041086, T = 2, c_0 = 0.353553, c_1 = 0.0024
  sides       0.01453 &lt;= 0.01453 (confirmed)
  ratio       1
  constants   c_0 = 0.354 [0.353, 0.354]
  growth      c_0 stays bounded as d → ∞, followed to d = 4.5e+15
  growth      c_0 stays bounded as epsilon → 0, followed to 1/epsilon = 1e+100
  growth      c_0 stays bounded as T → ∞, followed to T = 4.5e+15
  growth      c_0 stays bounded as d → ∞ and T → ∞, followed to d = 4.5e+15
  premise     X_0 = 0
  explored    d: 2 to 4.5036e+15; epsilon: 1e-100 to 0.25; T: 1 to 4.5036e+15
  points      27 confirmed, 2 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        448 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:168
  replay      lemmacheck replay report.json lemma-20/divergence</system-out>
    </testcase>
    <testcase name="eq-122" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="186">
      <system-out>eq-122: pass
  statement   While the total variation is at most 1/2, even the posterior mean has a mean squared error of epsilon^2 / 8.
  reason      No violation was found at 23 points.
  tightest at d = 3, epsilon = 0.12865, T = 152
  sides       0.003299 [0.003247, 0.003349] &gt;= 0.002069 (confirmed, 9,103 samples)
  ratio       0.627 [0.617, 0.638]
  premise     X_0 = 0
  premise     lower_bound.pinsker_total_variation(compute_divergence(d, epsilon, T)) &lt;= 0.5
  explored    d: 2 to 66; epsilon: 2.5e-07 to 0.25; T: 2 to 2050
  points      23 confirmed
  power       a violation of 3.3% at the tightest point would have been detected
  work        190,835 samples, 524 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/lower_bound.py:186
  replay      lemmacheck replay report.json eq-122</system-out>
    </testcase>
    <testcase name="theorem-4" classname="checks/lower_bound.py" file="checks/lower_bound.py" line="201">
      <system-out>theorem-4: pass
  statement   No estimator of a ReLU system is accurate before the horizon is exponential in the dimension.
  reason      No violation was found at 24 points. A missing factor would have been seen as d → ∞ (to d = 4.5e+15). It would not have been seen as T → ∞, where the bound has slack.
  tightest at d = 520, T = 11, c_0 = 0.0396299, c_1 = 0.0048
  sides       0.03963 &gt;= 0.03963 (within tolerance)
  ratio       1
  constants   c_0 = 0.0396 [0.0396, 0.0397]
  growth      1/c_0 stays bounded as d → ∞, followed to d = 4.5e+15
  growth      1/c_0 stays bounded as T → ∞, followed to T = 4.5e+15
  premise     the ReLU link and standard normal noise
  premise     X_0 = 0
  note        Reconstructed: the theorem is in the main body, and follows here from its proof.
  note        The left side is the two-point bound of (122), a lower bound on the minimax risk.
  explored    d: 2 to 4.5036e+15; T: 1 to 4.5036e+15
  points      22 confirmed, 2 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        603 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/lower_bound.py:201
  replay      lemmacheck replay report.json theorem-4</system-out>
    </testcase>
    <testcase name="proposition-2" classname="checks/mixing.py" file="checks/mixing.py" line="20">
      <system-out>proposition-2: pass
  statement   From any state, the process approaches a stationary path on the same noise exponentially fast. Taking means, its distribution approaches the stationary distribution as fast in Wasserstein distance.
  reason      No violation was found at 2,217 points.
  tightest at d = 1, rho = 0.000679576, matrix = diagonal, link = identity(), noise = gaussian(), c_rho = 1, t = 1, start = -3.5474e-6
  sides       0.000533 &lt;= 0.000533 (within tolerance, 518 samples)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     rho &lt; 1
  note        Reconstructed: the scan truncates the statement and gives no rate. The rate here is that of the coupling that its proof refers to; the moments of the stationary distribution are checked as Theorem 9.
  explored    d: 1 to 6; rho: 0 to 0.999756; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), relu(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: gaussian(), student_t(4.1), uniform(sigma=0.2), spikes(0.01), rademacher(sigma=3); c_rho: 1 to 4; t: 1 to 40; start: -1e+06 to 1e+06
  points      1,859 confirmed, 358 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,106,049 samples, 2,217 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/mixing.py:20
  replay      lemmacheck replay report.json proposition-2</system-out>
    </testcase>
    <testcase name="eq-101" classname="checks/mixing.py" file="checks/mixing.py" line="56">
      <system-out>eq-101: pass
  statement   The first part of Lemma 13: a state is no larger than the discounted sum of the noise before it.
  reason      No violation was found at 2,117 points.
  tightest at d = 2, rho = 0.941958, matrix = diagonal, link = identity(), noise = spikes(0.01), c_rho = 1, t = 26
  sides       2.381 &lt;= 2.381 (within tolerance, 5 samples)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  note        The statement omits X_0 = 0, which it requires and which its proof uses.
  explored    d: 1 to 6; rho: 0 to 2; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), student_t(4.1), uniform(sigma=0.2), spikes(0.01), rademacher(sigma=3); c_rho: 1 to 4; t: 1 to 40
  points      1,742 confirmed, 375 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        384,284 samples, 2,117 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/mixing.py:56
  replay      lemmacheck replay report.json eq-101</system-out>
    </testcase>
    <testcase name="lemma-13" classname="checks/mixing.py" file="checks/mixing.py" line="74">
      <system-out>lemma-13: pass
  statement   With probability 1 - delta no state up to time T exceeds a multiple of S(rho, T) sqrt(d log(T / delta)).
  reason      No violation was found at 22 points. A missing factor would have been seen as T → ∞ (to T = 24400), as delta → 0 (to 1/delta = 31.6) and as delta → 0.5 (to 1/(0.5 - delta) = 1e+12). It would not have been seen in d, in rho or in c_rho, whose domain has no open limit.
  tightest at d = 1, rho = 0, matrix = diagonal, link = leaky_relu(0.1), noise = gaussian(), c_rho = 1, T = 8193, delta = 0.0316228, C = 1.44183
  sides       0.00394 [0.0003089, 0.0159] &lt;= 0.03162 (confirmed, 1,523 samples)
  ratio       0.125 [0.00976, 0.503]
  constants   C = 1.33 [1.28, 1.45]
  growth      C stays bounded as T → ∞, followed to T = 24400
  growth      C stays bounded as delta → 0, followed to 1/delta = 31.6
  growth      C stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt; 1e+100 ** (1 / T)
  note        Possible scan error: the proof's bound on the largest noise vector lacks the factor sqrt(d).
  explored    d: 1 to 6; rho: 0 to 1.89873; matrix: diagonal, random, alternating, non_normal, rotation; link: leaky_relu(0.1), identity(), leaky_relu(0.5), relu(), smooth(0.5); noise: gaussian(), rademacher(sigma=3), spikes(0.01), uniform(sigma=0.2); c_rho: 1 to 3.96521; T: 1 to 24378; delta: 0.0282444 to 0.5
  points      7 beyond reach, 22 confirmed
  power       a violation of 300% at the tightest point would have been detected; probabilities down to 0.022 were resolvable
  work        1,648,922 samples, 954 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/mixing.py:74
  replay      lemmacheck replay report.json lemma-13</system-out>
    </testcase>
    <testcase name="theorem-9/fourth-moment" classname="checks/mixing.py" file="checks/mixing.py" line="114">
      <system-out>theorem-9/fourth-moment: pass
  statement   The stationary fourth moment is at most C_rho^4 / (1 - rho)^4 times that of the noise.
  reason      No violation was found at 26 points.
  tightest at d = 6, rho = 0, matrix = random, link = identity(), noise = spikes(0.01), c_rho = 1
  sides       630 &lt;= 630 (within tolerance, 5,909 samples)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     rho &lt; 1
  premise     sub-Gaussian noise: the theorem allows heavier tails, which theorem-9/fourth-moment-linear covers
  explored    d: 1 to 6; rho: 0 to 0.997559; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4
  points      20 confirmed, 6 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        560,644 samples, 447 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/mixing.py:114
  replay      lemmacheck replay report.json theorem-9/fourth-moment</system-out>
    </testcase>
    <testcase name="theorem-9/fourth-moment-linear" classname="checks/mixing.py" file="checks/mixing.py" line="134">
      <system-out>theorem-9/fourth-moment-linear: pass
  statement   The bound on the fourth moment holds for linear systems, where it is exact also for heavy-tailed noise.
  reason      No violation was found at 870 points.
  tightest at d = 2, rho = 0, matrix = diagonal, noise = gaussian(), c_rho = 1
  sides       8 &lt;= 8 (within tolerance)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     rho &lt; 1
  premise     Assumption 6
  premise     the identity link
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, alternating, random, rotation, non_normal; noise: gaussian(), student_t(4.1), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4
  points      764 confirmed, 106 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        870 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/mixing.py:134
  replay      lemmacheck replay report.json theorem-9/fourth-moment-linear</system-out>
    </testcase>
    <testcase name="theorem-9/second-moment" classname="checks/mixing.py" file="checks/mixing.py" line="149">
      <system-out>theorem-9/second-moment: pass
  statement   The stationary second moment is at most C_rho^2 / (1 - rho)^2 times that of the noise.
  reason      No violation was found at 27 points.
  tightest at d = 1, rho = 0, matrix = diagonal, link = identity(), noise = gaussian(), c_rho = 1
  sides       1 &lt;= 1 (within tolerance, 904,851 samples)
  ratio       1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     rho &lt; 1
  premise     sub-Gaussian noise: the theorem allows heavier tails, which theorem-9/fourth-moment-linear covers
  explored    d: 1 to 6; rho: 0 to 0.997559; matrix: diagonal, random, non_normal, alternating, rotation; link: identity(), relu(), leaky_relu(0.5), leaky_relu(0.1), smooth(0.5); noise: gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); c_rho: 1 to 4
  points      21 confirmed, 6 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        2,002,757 samples, 565 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/mixing.py:149
  replay      lemmacheck replay report.json theorem-9/second-moment</system-out>
    </testcase>
    <testcase name="premise/quasi-newton/control" classname="checks/premises.py" file="checks/premises.py" line="43">
      <system-out>premise/quasi-newton/control: pass
  statement   With every premise of Theorems 1 and 2 on the system and the step, Quasi-Newton meets the rate.
  reason      No violation was found at 7 points.
  tightest at rho = 0.5, link = identity(), sigma = 10, T = 30, step = 0.25
  sides       0.9881 [0.9784, 0.9944] &gt;= 0.5 (confirmed, 3,618 samples)
  ratio       0.0238 [0.0113, 0.0431]
  explored    link: identity(), smooth(0.5); T: 30, 1000
  points      7 confirmed
  power       a violation of 29% at the tightest point would have been detected; probabilities down to 0.058 were resolvable
  work        6,915 samples, 7 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:43
  replay      lemmacheck replay report.json premise/quasi-newton/control</system-out>
    </testcase>
    <testcase name="premise/quasi-newton/unit-root" classname="checks/premises.py" file="checks/premises.py" line="43">
      <system-out>premise/quasi-newton/unit-root: pass (relaxed)
  statement   Quasi-Newton meets the rate on a random walk.
  reason      No violation was found at 1 point.
  tightest at rho = 1, link = identity(), sigma = 10, T = 1000, step = 0.25
  sides       1 [0.9862, 1] &gt;= 0.5 (confirmed, 779 samples)
  ratio       0 [0, 0.0276]
  relaxes     rho &lt; 1, of Theorem 2
  points      1 confirmed
  power       a violation of 67% at the tightest point would have been detected; probabilities down to 0.014 were resolvable
  work        779 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:43
  replay      lemmacheck replay report.json premise/quasi-newton/unit-root</system-out>
    </testcase>
    <testcase name="premise/quasi-newton/explosive" classname="checks/premises.py" file="checks/premises.py" line="43">
      <system-out>premise/quasi-newton/explosive: fail (relaxed)
  statement   Quasi-Newton meets the rate on an explosive system.
  reason      It is violated at the witness.
  witness     rho = 1.5, link = identity(), sigma = 10, T = 30, step = 0.25
  sides       0.08789 [0.0615, 0.1203] &gt;= 0.5 (violated, 3,618 samples)
  ratio       5.69 [4.15, 8.13]
  relaxes     rho &lt; 1, of Theorem 2
  note        The path is short, so that its second moment can still be inverted in floating point.
  note        Least squares fails here too, because the path approaches one line. Theorem 1 allows for that through log R*.
  points      1 violated
  work        3,618 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:43
  replay      lemmacheck replay report.json premise/quasi-newton/explosive</system-out>
    </testcase>
    <testcase name="premise/quasi-newton/expansiveness" classname="checks/premises.py" file="checks/premises.py" line="43">
      <system-out>premise/quasi-newton/expansiveness: fail (relaxed)
  statement   Quasi-Newton meets the rate with tanh, whose slope has no positive lower bound.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = smooth(0), sigma = 10, T = 1000, step = 0.25
  sides       0.006418 [4.708e-5, 0.04336] &gt;= 0.5 (violated, 779 samples)
  ratio       77.9 [11.5, 10700]
  relaxes     zeta &gt; 0
  note        At zeta = 0 the bound is infinite, so the bound of the control, with zeta = 1/2, is used instead.
  points      1 violated
  work        779 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:43
  replay      lemmacheck replay report.json premise/quasi-newton/expansiveness</system-out>
    </testcase>
    <testcase name="premise/quasi-newton/step-size" classname="checks/premises.py" file="checks/premises.py" line="43">
      <system-out>premise/quasi-newton/step-size: fail (relaxed)
  statement   Quasi-Newton meets the rate with a step above 1/4.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = identity(), sigma = 10, T = 1000, step = 1.1
  sides       0 [0, 0.02792] &gt;= 0.5 (violated, 779 samples)
  relaxes     the step 1/4
  explored    step: 0.75, 1.1
  points      1 confirmed, 1 violated
  work        1,558 samples, 2 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:43
  replay      lemmacheck replay report.json premise/quasi-newton/step-size</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/control" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/control: pass
  statement   With rho &lt; 1, an expansive link, the step at its limit, a gap and reversal, SGD-RER meets the rate.
  reason      No violation was found at 2 points.
  tightest at rho = 0.5, link = identity(), sigma = 10, N = 100000, u = 12, excess = 1, reverse = True
  sides       0.9896 [0.8682, 1] &gt;= 0.5 (confirmed, 96 samples)
  ratio       0.0208 [4.16e-7, 0.264]
  note        The rest of Section C.4 is not imposed: B is 2, u is 12, and R is the true range of the path.
  explored    link: identity(), smooth(0.5)
  points      2 confirmed
  power       a violation of 280% at the tightest point would have been detected; probabilities down to 0.11 were resolvable
  work        192 samples, 2 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/control</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/unit-root" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/unit-root: pass (relaxed)
  statement   SGD-RER meets the rate on a random walk, with the step at the limit for its range.
  reason      No violation was found at 1 point.
  tightest at rho = 1, link = identity(), sigma = 10, N = 100000, u = 12, excess = 1, reverse = True
  sides       0.9375 [0.7769, 0.9944] &gt;= 0.5 (confirmed, 96 samples)
  ratio       0.125 [0.0113, 0.447]
  relaxes     rho &lt; 1
  points      1 confirmed
  power       a violation of 270% at the tightest point would have been detected; probabilities down to 0.11 were resolvable
  work        96 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/unit-root</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/expansiveness" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/expansiveness: fail (relaxed)
  statement   SGD-RER meets the rate with tanh, whose slope has no positive lower bound.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = smooth(0), sigma = 10, N = 100000, u = 12, excess = 1, reverse = True
  sides       0 [0, 0.1995] &gt;= 0.5 (violated, 96 samples)
  relaxes     zeta &gt; 0
  note        At zeta = 0 the bound is infinite, so the bound of the control, with zeta = 1/2, is used instead.
  points      1 violated
  work        96 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/expansiveness</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/step-size" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/step-size: fail (relaxed)
  statement   SGD-RER meets the rate with a step above its limit.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = identity(), sigma = 10, N = 100000, u = 12, excess = 64, reverse = True
  sides       0 [0, 0.2053] &gt;= 0.5 (violated, 96 samples)
  relaxes     the limit on the step
  explored    excess: 4.0, 64.0
  points      1 confirmed, 1 violated
  work        192 samples, 2 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/step-size</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/gap" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/gap: fail (relaxed)
  statement   SGD-RER meets the rate with no gap between buffers.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = identity(), sigma = 10, N = 100000, u = 0, excess = 1, reverse = True
  sides       0 [0, 0.07716] &gt;= 0.5 (violated, 266 samples)
  relaxes     the gap
  points      1 violated
  work        266 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/gap</system-out>
    </testcase>
    <testcase name="premise/sgd-rer/reversal" classname="checks/premises.py" file="checks/premises.py" line="52">
      <system-out>premise/sgd-rer/reversal: fail (relaxed)
  statement   SGD meets the rate with each buffer in chronological order.
  reason      It is violated at the witness.
  witness     rho = 0.5, link = identity(), sigma = 10, N = 100000, u = 12, excess = 1, reverse = False
  sides       0 [0, 0.1995] &gt;= 0.5 (violated, 96 samples)
  relaxes     reversal
  points      1 violated
  work        96 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/premises.py:52
  replay      lemmacheck replay report.json premise/sgd-rer/reversal</system-out>
    </testcase>
    <testcase name="theorem-10/norm" classname="checks/products.py" file="checks/products.py" line="31">
      <system-out>theorem-10/norm: pass
  statement   On the event D, the product of H over any buffers has norm at most 1.
  reason      No violation was found at 7,216 points.
  tightest at d = 3, states = 7, B = 6, path = [[0, 0, 0], [0, -4, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 0]], truth = [0, 0.284561, 0.0166541], start = [0.836651, -1.1827, 1.21961], link = leaky_relu(0.1), step = 1
  sides       1 &lt;= 1 (within tolerance)
  ratio       1
  premise     Assumption 1
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D
  explored    d: 1 to 3; states: 2 to 7; B: 1 to 6; path: entries from -4 to 4; truth: entries from -1 to 1; start: entries from -2 to 2; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); step: 1e-1024 to 1
  points      2,558 confirmed, 4,658 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,386 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/products.py:31
  replay      lemmacheck replay report.json theorem-10/norm</system-out>
    </testcase>
    <testcase name="theorem-10/decay-repaired" classname="checks/products.py" file="checks/products.py" line="60">
      <system-out>theorem-10/decay-repaired: pass
  statement   Given D, the norm of the product over n buffers decays at a constant multiple of the contraction rate.
  reason      No violation was found at 17 points. A missing factor would have been seen as N → ∞ (to N = 925). It would not have been seen as step → 0, where the bound has slack; in d, in stretch or in level, whose domain has no open limit.
  tightest at d = 1, matrix = diagonal, link = identity(), noise = spikes(0.25), step = 1, tuning = section_e, rho = 0, N = 476, stretch = 2, c4 = 1.94796, level = 0.102369
  sides       0.04612 [0.02309, 0.08043] &lt;= 0.1024 (confirmed, 1,019 samples)
  ratio       0.451 [0.225, 0.786]
  constants   c4 = 1.97 [1.94, 2]
  growth      1/c4 stays bounded as step → 0, followed to 1/step = 1e+12
  growth      1/c4 stays bounded as N → ∞, followed to N = 925
  repairs     theorem-10/decay
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2)), with C = C_eta^2
  note        Samples cannot confirm a probability of exp(-c_3 n), so this checks the rate of decay, with c_3 = 1/8, c_5 = 1 and the bound held above `level`. The far tail is the subject of theorem-10/quiet-repaired.
  explored    d: 1 to 2; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: spikes(0.25), rademacher(sigma=3), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.3; N: 2 to 925; stretch: 1 to 2; level: 0.02 to 0.5
  points      17 confirmed, 13 trivial
  power       a violation of 170% at the tightest point would have been detected; probabilities down to 0.022 were resolvable
  work        93,266 samples, 542 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:60
  replay      lemmacheck replay report.json theorem-10/decay-repaired</system-out>
    </testcase>
    <testcase name="theorem-11/repaired" classname="checks/products.py" file="checks/products.py" line="87">
      <system-out>theorem-11/repaired: pass
  statement   Given D, with probability 1 - delta the products over 0 to N - 1 buffers sum to about one over the rate.
  reason      No violation was found at 27 points. A missing factor would have been seen as N → ∞ (to N = 1770). It would not have been seen as step → 0, where the bound has slack; in d, in stretch or in delta, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = spikes(0.25), step = 1, tuning = section_e, rho = 0, N = 106, stretch = 1, delta = 0.02, C = 0.614797
  sides       0.01187 [0.00755, 0.0176] &lt;= 0.02 (confirmed, 8,933 samples)
  ratio       0.593 [0.377, 0.88]
  constants   C = 0.597 [0.574, 0.615]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C stays bounded as N → ∞, followed to N = 1770
  repairs     theorem-11
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2)), with C = C_eta^2
  explored    d: 1 to 2; matrix: random, non_normal, alternating, diagonal, rotation; link: identity(), smooth(0.5), leaky_relu(0.1), leaky_relu(0.5); noise: spikes(0.25), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.3; N: 2 to 1771; stretch: 1 to 2; delta: 0.02 to 0.9
  points      1 beyond reach, 27 confirmed
  power       a violation of 120% at the tightest point would have been detected; probabilities down to 0.011 were resolvable
  work        152,864 samples, 760 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:87
  replay      lemmacheck replay report.json theorem-11/repaired</system-out>
    </testcase>
    <testcase name="theorem-10/quiet-repaired" classname="checks/products.py" file="checks/products.py" line="134">
      <system-out>theorem-10/quiet-repaired: pass
  statement   For every n &gt;= C_2, the product over n buffers reaches its envelope with exponentially small probability. Once the envelope is below 1, that probability is at least that of n all-zero buffers. Logarithms are compared.
  reason      No violation was found at 23 points. A missing factor would not have been seen as p → 0, where the bound has slack; in stretch, whose domain has no open limit. The constants' values are joint; none was found to admit a much tighter value alone.
  tightest at p = 0.140133, stretch = 1, least_buffer = least_buffer_repaired, C2 = 3.31175, c3 = 0.301955, c4 = 0.301955, c5 = 3.31175
  sides       1.538e7 &lt;= 1.538e7 (confirmed, component 199)
  ratio       1
  constants   C2 = 3.31 [3.31, 3.32], c3 = 0.302 [0.301, 0.302], c4 = 0.302 [0.301, 0.302], c5 = 3.31 [3.31, 3.32] (which hold together)
  growth      C2 or 1/c3 or 1/c4 or c5 stays bounded as p → 0, followed to 1/p = 1e+100
  repairs     theorem-10/decay
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2)), with C = C_eta^2
  premise     d = 1, A* = 0, the identity link, the largest step, and noise that is 0 except with probability p
  note        This checks a consequence of the theorem on the system that refutes the printed form, not all of it.
  explored    p: 1e-100 to 0.5; stretch: 1 to 4
  points      23 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        525 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:134
  replay      lemmacheck replay report.json theorem-10/quiet-repaired</system-out>
    </testcase>
    <testcase name="theorem-10/decay" classname="checks/products.py" file="checks/products.py" line="134">
      <skipped type="fail (erratum)" message="No constant exists: C2 or 1/c3 or 1/c4 or c5 grows like 1/p as p → 0, followed to 1/p = 1e+100.">theorem-10/decay: fail (erratum)
  statement   For every n &gt;= C_2, the product over n buffers reaches its envelope with exponentially small probability. Once the envelope is below 1, that probability is at least that of n all-zero buffers. Logarithms are compared.
  reason      No constant exists: C2 or 1/c3 or 1/c4 or c5 grows like 1/p as p → 0, followed to 1/p = 1e+100.
  witness     p = 9.99999999999989e-101, stretch = 1, least_buffer = least_buffer, C2 = 8.96533413535227, c3 = 0.11154073957564857, c4 = 0.11154073957564857, c5 = 8.96533413535227
  sides       1.507e101 &lt;= 144.1 (violated, component 4)
  remark      not certified, since minimize_scalar() has no exact implementation
  ratio       1.05e99
  growth      C2 or 1/c3 or 1/c4 or c5 grows like 1/p as p → 0, followed to 1/p = 1e+100
  erratum     At d = 1 and rho = 0 the logarithm in the minimum B vanishes, so B = 1 is allowed for every noise. If the noise is 0 except with probability p, the product over n buffers is 1 with probability (1 - p)^n, so c_3 would have to be below every p.
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(d / (1 - rho)) / ((1 - rho) (1 - rho^2))
  premise     d = 1, A* = 0, the identity link, the largest step, and noise that is 0 except with probability p
  note        Possible scan error: the proof's exponents mix a - b and b - a; both are read as n - 1.
  explored    p: 1e-100 to 0.5; stretch: 1 to 4
  points      1 violated
  work        482 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:134
  replay      lemmacheck replay report.json theorem-10/decay</skipped>
    </testcase>
    <testcase name="theorem-11/quiet-repaired" classname="checks/products.py" file="checks/products.py" line="164">
      <system-out>theorem-11/quiet-repaired: pass
  statement   For every delta, the sum F of the products stays below its bound with probability 1 - delta. Each all-zero buffer at the start adds 1 to F. So the bound must cover the N whose first N - 1 buffers are all zero with probability above delta.
  reason      No violation was found at 25 points. A missing factor would not have been seen as p → 0, where the bound has slack; in stretch, whose domain has no open limit.
  tightest at p = 0.136089, stretch = 1, least_buffer = least_buffer_repaired, C = 3.3858
  sides       25120 &lt;= 25120 (within tolerance, component 199)
  ratio       1
  constants   C = 3.39 [3.38, 3.39]
  growth      C stays bounded as p → 0, followed to 1/p = 1e+100
  repairs     theorem-11
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(e d / (1 - rho)) / ((1 - rho) (1 - rho^2)), with C = C_eta^2
  premise     d = 1, A* = 0, the identity link, the largest step, and noise that is 0 except with probability p
  note        This checks a consequence of the theorem on the system that refutes the printed form, not all of it.
  explored    p: 1e-100 to 0.5; stretch: 1 to 4
  points      24 confirmed, 1 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        533 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:164
  replay      lemmacheck replay report.json theorem-11/quiet-repaired</system-out>
    </testcase>
    <testcase name="theorem-11" classname="checks/products.py" file="checks/products.py" line="164">
      <skipped type="fail (erratum)" message="No constant exists: C grows like 1/p as p → 0, followed to 1/p = 1e+100.">theorem-11: fail (erratum)
  statement   For every delta, the sum F of the products stays below its bound with probability 1 - delta. Each all-zero buffer at the start adds 1 to F. So the bound must cover the N whose first N - 1 buffers are all zero with probability above delta.
  reason      No constant exists: C grows like 1/p as p → 0, followed to 1/p = 1e+100.
  witness     p = 9.99999999999989e-101, stretch = 1, least_buffer = least_buffer, C = 8.882770685082278
  sides       1.072e197 &lt;= 7.107e101 (violated, component 1)
  remark      not certified, since minimize_scalar() has no exact implementation
  ratio       1.51e95
  growth      C grows like 1/p as p → 0, followed to 1/p = 1e+100
  erratum     At d = 1 and rho = 0 the logarithm in the minimum B vanishes, so B = 1 is allowed for every noise. If the noise is 0 except with probability p, the sum reaches log(1 / delta) / p with probability about delta, while the bound is of order log(1 / delta) + 1 / p.
  premise     Assumptions 1, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  premise     the event D, of probability &gt;= 31/32
  premise     B &gt;= C d log(d / (1 - rho)) / ((1 - rho) (1 - rho^2))
  premise     d = 1, A* = 0, the identity link, the largest step, and noise that is 0 except with probability p
  explored    p: 1e-100 to 0.5; stretch: 1 to 4
  points      1 violated
  work        482 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/products.py:164
  replay      lemmacheck replay report.json theorem-11</skipped>
    </testcase>
    <testcase name="eq-9/upper" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="70">
      <system-out>eq-9/upper: pass
  statement   At any row a, the curvature of the proxy loss is at most the empirical second moment.
  reason      No violation was found at 2,624 points.
  tightest at d = 1, rho = 0, matrix = random, link = identity(), noise = student_t(4.1), T = 60, a = [-895271]
  sides       1.056 &lt;= 1.056 (within tolerance, 1,417 samples)
  ratio       1
  premise     Assumption 1
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), student_t(4.1), rademacher(sigma=3), uniform(sigma=0.2), spikes(0.01); T: 1 to 60; a: entries from -895271 to 916778
  points      2,063 confirmed, 561 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        153,109 samples, 2,624 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:70
  replay      lemmacheck replay report.json eq-9/upper</system-out>
    </testcase>
    <testcase name="eq-9/lower" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="79">
      <system-out>eq-9/lower: pass
  statement   At any row a, the curvature of the proxy loss is at least zeta times the empirical second moment.
  reason      No violation was found at 2,925 points.
  tightest at d = 1, rho = 0.214312, matrix = diagonal, link = leaky_relu(0.1), noise = spikes(0.01), T = 37, a = [0.00906047]
  sides       0.5408 &lt;= 0.5408 (within tolerance, 13 samples)
  ratio       1
  premise     Assumption 1
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), student_t(4.1), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); T: 1 to 60; a: entries from -314491 to 1e+06
  points      2,472 confirmed, 453 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        190,746 samples, 2,925 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:79
  replay      lemmacheck replay report.json eq-9/lower</system-out>
    </testcase>
    <testcase name="eq-10" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="104">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-10: fail (erratum)
  statement   One Quasi-Newton step changes the error of each row as the first line of (10) says.
  reason      It is violated at the witness.
  witness     d = 1, rho = 0.20563012846571926, matrix = non_normal, link = identity(), noise = student_t(4.1), T = 20, gamma = 0.5, m = 0
  sides       0.2661 == -0.2056 (violated, 16 samples, component 0)
  simplest    d = 1, rho = 0, matrix = diagonal, link = identity(), noise = gaussian(), T = 2, gamma = 0.5, m = 0
  its sides   5.979 == 0 (violated, 16 samples, component 0)
  erratum     The first line of (10) applies the curvature to the error at step l + 1, where the update has the error at step l. Its second line has l, so the proof is unaffected.
  premise     Assumption 1
  premise     the empirical second moment is invertible
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: random, rotation, alternating, non_normal, diagonal; link: leaky_relu(0.1), identity(), smooth(0.5), leaky_relu(0.5); noise: student_t(4.1), uniform(sigma=0.2), rademacher(sigma=3), gaussian(); T: 6 to 60; gamma: 5e-07 to 0.5; m: 0 to 12
  points      6 confirmed, 15 violated, 32 within tolerance
  work        31,122 samples, 464 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:104
  replay      lemmacheck replay report.json eq-10</skipped>
    </testcase>
    <testcase name="eq-10/repaired" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="129">
      <system-out>eq-10/repaired: pass
  statement   The recursion holds with the curvature applied to the error at step l.
  reason      No violation was found at 984 points.
  tightest at d = 6, rho = 0.998449, matrix = diagonal, link = identity(), noise = student_t(4.1), T = 7, gamma = 0.0709776, m = 0
  sides       -1.302 == -1.302 (within tolerance, 3 samples, component 14)
  repairs     eq-10
  premise     Assumption 1
  premise     the empirical second moment is invertible
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: random, diagonal, non_normal, rotation, alternating; link: leaky_relu(0.1), identity(), leaky_relu(0.5), smooth(0.5); noise: student_t(4.1), gaussian(), rademacher(sigma=3), uniform(sigma=0.2), spikes(0.01); T: 3 to 60; gamma: 5e-07 to 0.5; m: 0 to 12
  points      73 confirmed, 911 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        46,001 samples, 1,198 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:129
  replay      lemmacheck replay report.json eq-10/repaired</system-out>
    </testcase>
    <testcase name="eq-11" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="148">
      <system-out>eq-11: pass
  statement   On every path, the error after m steps is a part that decays geometrically plus the whitened noise.
  reason      No violation was found at 1,195 points.
  tightest at d = 1, rho = 0.675685, matrix = rotation, link = identity(), noise = gaussian(), T = 27, gamma = 0.405236, m = 4
  sides       2.99e-6 &lt;= 2.994e-6 (confirmed, 7 samples)
  ratio       0.999
  premise     Assumption 1
  premise     the empirical second moment is invertible
  explored    d: 1 to 6; rho: 0 to 0.999999; matrix: random, diagonal, non_normal, alternating, rotation; link: leaky_relu(0.1), identity(), smooth(0.5), leaky_relu(0.5); noise: student_t(4.1), gaussian(), spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2); T: 2 to 60; gamma: 5e-07 to 0.5; m: 0 to 12
  points      1,195 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        69,884 samples, 1,346 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:148
  replay      lemmacheck replay report.json eq-11</system-out>
    </testcase>
    <testcase name="eq-12" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="177">
      <system-out>eq-12: pass
  statement   Whitened by the true second moment, each row of the noise has mean square d sigma^2 / T. The mean is summed over all the sequences that the noise can draw. The identity holds from any start.
  reason      No violation was found at 859 points.
  tightest at d = 2, rho = 1, matrix = diagonal, link = relu(), noise = spikes(0.3, sigma=0.2), T = 3, start = [9.98467, 10]
  sides       0.02667 == 0.02667 (within tolerance, component 1)
  ratio       1
  premise     noise with finitely many values
  premise     G is the mean of E X_t X_t' over t &lt; T, as it is at stationarity
  premise     np.linalg.eigvalsh(G)[0] &gt; 0.0001 * G.trace()
  explored    d: 1 to 2; rho: 0 to 1; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: rademacher(sigma=3), spikes(0.3, sigma=0.2), spikes(0.01); T: 1 to 3; start: entries from -10 to 10
  points      859 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        931 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/quasi_newton.py:177
  replay      lemmacheck replay report.json eq-12</system-out>
    </testcase>
    <testcase name="theorem-1" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="205">
      <system-out>theorem-1: pass
  statement   With probability 1 - delta, Quasi-Newton has a squared error of order d^2 / T, whatever the mixing time.
  reason      No violation was found at 4 points. A missing factor would not have been seen as T → ∞, as delta → 0 or as delta → 0.5, where the bound has slack; in d, in rho or in c_rho, whose domain has no open limit; in noise, on which a constant may depend.
  tightest at d = 1, rho = 0, matrix = random, link = identity(), noise = spikes(0.01), c_rho = 1, T = 257, delta = 0.5, C = 50.9497, C_3 = 50.9497
  sides       0.7268 [0.6793, 0.771] &gt;= 0.5 (confirmed, 1,735 samples)
  ratio       0.546 [0.458, 0.642]
  constants   C = 44.3 [0, 44.4], C_3 = 44.3 [0, 44.4] (which hold together)
  growth      C or C_3 stays bounded as T → ∞, followed to T = 766
  growth      C or C_3 stays bounded as delta → 0, followed to 1/delta = 1e+12
  growth      C or C_3 stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  premise     Assumption 1
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     m is the minimum number of steps allowed
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  premise     T &gt;= conditioning.conditioning_horizon(R, delta, d, noise.variance, C_3)
  note        Reconstructed: the theorem and its assumptions are in the main body, and follow here from their proof.
  note        Gap in the proof: it uses Lemma 1 with the printed R. The theorem itself is checked with that R*, which enters only through logarithms.
  explored    d: 1; rho: 0; matrix: random; link: identity(); noise: spikes(0.01); c_rho: 1; T: 5 to 766; delta: 1e-12 to 0.5
  points      4 confirmed
  power       a violation of 44% at the tightest point would have been detected; probabilities down to 0.022 were resolvable
  work        4,275 samples, 512 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/quasi_newton.py:205
  replay      lemmacheck replay report.json theorem-1</system-out>
    </testcase>
    <testcase name="theorem-2" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="296">
      <system-out>theorem-2: pass
  statement   With only a fourth moment, Quasi-Newton's mean squared error on well-conditioned paths is of order d^2 / T.
  reason      No violation was found at 27 points. A missing factor would have been seen as rho → 1 (to 1/(1 - rho) = 2930) and as T → ∞ (to T = 2440). It would not have been seen in d or in c_rho, whose domain has no open limit.
  tightest at d = 1, rho = 0, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), c_rho = 1, T = 1, c_0 = 0.5, delta = 0.25, C = 1
  sides       1 [0.9999, 1] &lt;= 1 (within tolerance, 347,921 samples)
  ratio       1 [0.999, 1.01]
  constants   C = 1 [0.998, 1]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 2930
  growth      C stays bounded as T → ∞, followed to T = 2440
  premise     Assumption 1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     Assumption 6
  premise     a stationary path
  premise     the iteration has converged
  note        Reconstructed: the theorem and its assumptions are in the main body, and follow here from their proof.
  note        W is the event of Lemma 2 at the given c_0 and delta; the proof has C = 2 / c_0^2.
  explored    d: 1 to 6; rho: 0 to 0.999659; matrix: diagonal, non_normal, rotation, random, alternating; link: identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: rademacher(sigma=3), student_t(4.1), uniform(sigma=0.2), gaussian(), spikes(0.01); c_rho: 1 to 4; T: 1 to 2440
  points      1 beyond reach, 25 confirmed, 2 within tolerance
  power       a violation of 0.014% at the tightest point would have been detected
  work        1,285,723 samples, 330 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/quasi_newton.py:296
  replay      lemmacheck replay report.json theorem-2</system-out>
    </testcase>
    <testcase name="theorem-2/markov" classname="checks/quasi_newton.py" file="checks/quasi_newton.py" line="304">
      <system-out>theorem-2/markov: pass
  statement   Theorem 2 with Markov's inequality, for linear systems: at most 1 path in 3 exceeds 3 times the bound.
  reason      No violation was found at 30 points. A missing factor would not have been seen as rho → 1 or as T → ∞, where the bound has slack; in d or in c_rho, whose domain has no open limit.
  tightest at d = 1, rho = 0.129845, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), c_rho = 1.81943, T = 2, c_0 = 0.5, delta = 0.25, C = 0.653657
  sides       0.3111 [0.2949, 0.3276] &lt;= 0.3333 (confirmed, 15,761 samples)
  ratio       0.933 [0.884, 0.983]
  constants   C = 0.652 [0.651, 0.654]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 2930
  growth      C stays bounded as T → ∞, followed to T = 2440
  premise     Assumption 1
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     Assumption 6
  premise     a stationary path
  premise     the iteration has converged
  note        Reconstructed: the theorem and its assumptions are in the main body, and follow here from their proof.
  note        W is the event of Lemma 2 at the given c_0 and delta; the proof has C = 2 / c_0^2.
  explored    d: 1 to 3; rho: 0 to 0.999659; matrix: diagonal, rotation, alternating, random, non_normal; noise: rademacher(sigma=3), gaussian(), student_t(4.1), uniform(sigma=0.2), spikes(0.01); c_rho: 1 to 4; T: 1 to 2440
  points      30 confirmed
  power       a violation of 17% at the tightest point would have been detected; probabilities down to 0.022 were resolvable
  work        166,613 samples, 688 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/quasi_newton.py:304
  replay      lemmacheck replay report.json theorem-2/markov</system-out>
    </testcase>
    <testcase name="rate/quasi-newton-horizon" classname="checks/rates.py" file="checks/rates.py" line="87">
      <system-out>rate/quasi-newton-horizon: pass
  statement   The mean squared error of Quasi-Newton falls like 1 / T.
  reason      No violation was found at 1 point.
  tightest at d = 5, rho = 0.8, link = leaky_relu(0.5)
  sides       0.03018 [0, 0.06036] &lt;= 0.2 (confirmed, 80 samples)
  ratio       0.151 [0, 0.302]
  note        The exponent is the slope of a Gamma regression of the squared error, with a robust interval.
  points      1 confirmed
  power       a violation of 30% at the tightest point would have been detected
  work        160 samples, 1 evaluation
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/rates.py:87
  replay      lemmacheck replay report.json rate/quasi-newton-horizon</system-out>
    </testcase>
    <testcase name="rate/sgd-rer-horizon" classname="checks/rates.py" file="checks/rates.py" line="94">
      <system-out>rate/sgd-rer-horizon: pass
  statement   The mean squared error of SGD-RER falls like 1 / T.
  reason      No violation was found at 1 point.
  tightest at d = 5, rho = 0.8, link = leaky_relu(0.5)
  sides       0.05536 [0, 0.1108] &lt;= 0.2 (confirmed, 80 samples)
  ratio       0.277 [0, 0.554]
  premise     the step 5 log(T) / T of Section 7, which is above the limit of Section C.4
  note        The exponent is the slope of a Gamma regression of the squared error, with a robust interval.
  points      1 confirmed
  power       a violation of 55% at the tightest point would have been detected
  work        160 samples, 1 evaluation
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/rates.py:94
  replay      lemmacheck replay report.json rate/sgd-rer-horizon</system-out>
    </testcase>
    <testcase name="rate/quasi-newton-dimension" classname="checks/rates.py" file="checks/rates.py" line="107">
      <system-out>rate/quasi-newton-dimension: pass
  statement   The mean squared error of Quasi-Newton grows like d^2.
  reason      No violation was found at 1 point.
  tightest at rho = 0.5, link = smooth(0.5), T = 1000
  sides       0.0605 [0, 0.1211] &lt;= 0.25 (confirmed, 80 samples)
  ratio       0.242 [0, 0.485]
  note        The exponent is the slope of a Gamma regression of the squared error, with a robust interval.
  points      1 confirmed
  power       a violation of 48% at the tightest point would have been detected
  work        160 samples, 1 evaluation
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/rates.py:107
  replay      lemmacheck replay report.json rate/quasi-newton-dimension</system-out>
    </testcase>
    <testcase name="rate/sgd-rer-dimension" classname="checks/rates.py" file="checks/rates.py" line="113">
      <system-out>rate/sgd-rer-dimension: pass
  statement   The mean squared error of SGD-RER grows like d^2.
  reason      No violation was found at 1 point.
  tightest at rho = 0.5, link = smooth(0.5), T = 40000
  sides       0.05376 [0, 0.1076] &lt;= 0.25 (confirmed, 80 samples)
  ratio       0.215 [0, 0.431]
  premise     the step 5 log(T) / T of Section 7, which is above the limit of Section C.4
  note        The exponent is the slope of a Gamma regression of the squared error, with a robust interval.
  points      1 confirmed
  power       a violation of 43% at the tightest point would have been detected
  work        160 samples, 1 evaluation
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/rates.py:113
  replay      lemmacheck replay report.json rate/sgd-rer-dimension</system-out>
    </testcase>
    <testcase name="rate/forward-sgd-bias" classname="checks/rates.py" file="checks/rates.py" line="126">
      <system-out>rate/forward-sgd-bias: pass
  statement   At a fixed step, the error of averaged forward SGD stops falling with T: it is bias.
  reason      No violation was found at 1 point.
  tightest at rho = 0.8, link = identity(), step = 0.02
  sides       -0.003743 [-0.01365, 0.006161] &gt;= -0.2 (confirmed, 32 samples)
  note        The exponent is the slope of a Gamma regression of the squared error, with a robust interval.
  points      1 confirmed
  power       a violation of 530% at the tightest point would have been detected
  work        64 samples, 1 evaluation
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/rates.py:126
  replay      lemmacheck replay report.json rate/forward-sgd-bias</system-out>
    </testcase>
    <testcase name="rate/relu-sample-size" classname="checks/rates.py" file="checks/rates.py" line="153">
      <system-out>rate/relu-sample-size: pass
  statement   With ReLU, each further dimension multiplies the required sample size by a constant factor above 1.
  reason      No violation was found at 41 points.
  tightest at d = 20000, epsilon = 0.25
  sides       0.006655 &gt;= 0.0065 (confirmed)
  ratio       0.977
  note        The divergence is computed by quadrature, not sampled: the required step count is far too large.
  explored    d: 2 to 20000
  points      41 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        41 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/rates.py:153
  replay      lemmacheck replay report.json rate/relu-sample-size</system-out>
    </testcase>
    <testcase name="eq-112" classname="checks/self_normalised.py" file="checks/self_normalised.py" line="48">
      <system-out>eq-112: pass
  statement   Each row of the noise obeys the self-normalised bound of Abbasi-Yadkori, Pal and Szepesvari.
  reason      No violation was found at 23 points.
  tightest at d = 1, rho = 0.306105, matrix = rotation, link = relu(), noise = uniform(sigma=0.2), T = 2, delta = 0.999999
  sides       0.3692 [0.3637, 0.3746] &lt;= 1 (confirmed, 154,005 samples)
  ratio       0.369 [0.363, 0.375]
  slack       the threshold could be tightened by a factor of about 1.96
  premise     Assumption 3
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1 to 6; rho: 0 to 1; matrix: random, diagonal, rotation, alternating, non_normal; link: relu(), identity(), leaky_relu(0.5), smooth(0.5), leaky_relu(0.1); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); T: 1 to 4097; delta: 0.0471817 to 0.999999
  points      4 beyond reach, 23 confirmed
  power       a violation of 2.8% at the tightest point would have been detected; probabilities down to 0.013 were resolvable
  work        406,421 samples, 902 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/self_normalised.py:48
  replay      lemmacheck replay report.json eq-112</system-out>
    </testcase>
    <testcase name="eq-113" classname="checks/self_normalised.py" file="checks/self_normalised.py" line="65">
      <system-out>eq-113: pass
  statement   Bounded states bound the determinant in (112); compared in logarithms.
  reason      No violation was found at 752 points.
  tightest at d = 1, rho = 1, matrix = diagonal, link = relu(), noise = spikes(0.01), T = 35
  sides       2.293 &lt;= 4.615 (confirmed, 55 samples)
  ratio       0.497
  premise     D_T(R), with the minimum R for which it occurs
  explored    d: 1 to 6; rho: 0 to 1; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); T: 1 to 65537
  points      734 confirmed, 18 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        409,326 samples, 752 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/self_normalised.py:65
  replay      lemmacheck replay report.json eq-113</system-out>
    </testcase>
    <testcase name="eq-114" classname="checks/self_normalised.py" file="checks/self_normalised.py" line="79">
      <system-out>eq-114: pass
  statement   On a well-conditioned path, dropping the regulariser costs at most a factor 3.
  reason      No violation was found at 458 points.
  tightest at d = 1, rho = 0.0997788, matrix = random, link = relu(), noise = rademacher(sigma=3), T = 2
  sides       0.75 &lt;= 0.75 (within tolerance, 205 samples, component 0)
  ratio       1
  premise     the empirical second moment dominates sigma^2 I / 2
  explored    d: 1 to 6; rho: 0 to 1; matrix: random, diagonal, non_normal, rotation; link: relu(), identity(), leaky_relu(0.5), leaky_relu(0.1), smooth(0.5); noise: spikes(0.01), gaussian(), uniform(sigma=0.2), rademacher(sigma=3); T: 2 to 65537
  points      413 confirmed, 45 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        372,078 samples, 683 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/self_normalised.py:79
  replay      lemmacheck replay report.json eq-114</system-out>
    </testcase>
    <testcase name="lemma-1" classname="checks/self_normalised.py" file="checks/self_normalised.py" line="107">
      <skipped type="fail (erratum)" message="No constant exists: C or C_3 grows like T as T → ∞, followed to T = 216000.">lemma-1: fail (erratum)
  statement   With probability 1 - 2 delta a long path is bounded and well conditioned, and its whitened noise is O(1 / T).
  reason      No constant exists: C or C_3 grows like T as T → ∞, followed to T = 216000.
  witness     d = 1, rho = 0.00730401, matrix = diagonal, link = relu(), noise = gaussian(), c_rho = 1.00002, T = 216388, delta = 0.459955, C = 0.0139619, C_3 = 0.0139619
  sides       1 [0.8353, 1] &lt;= 0.9199 (beyond reach, 64 samples, about 790 samples would decide it)
  remark      the bound is too small for plain sampling, and no weighting of the draws reached it; draw fewer numbers per replicate, each from a method of rng with a size axis, or use tail() or P(weights=)
  ratio       1.09 [0.908, 1.09]
  growth      C or C_3 grows like T as T → ∞, followed to T = 216000
  growth      C or C_3 stays bounded as delta → 0, followed to 1/delta = 1e+06
  growth      C or C_3 stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  erratum     The event includes D_T(R) with the R of Lemma 17, whose probability falls to 0 as T grows, so no constants exist. Twice R, with log(4Td / delta), repairs it; R enters the bound only through a logarithm.
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1; rho: 0.00730401; matrix: diagonal; link: relu(); noise: gaussian(); c_rho: 1.00002; T: 3 to 216388; delta: 1e-06 to 0.5
  work        19,456 samples, 767 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/self_normalised.py:107
  replay      lemmacheck replay report.json lemma-1</skipped>
    </testcase>
    <testcase name="lemma-1/repaired" classname="checks/self_normalised.py" file="checks/self_normalised.py" line="133">
      <system-out>lemma-1/repaired: pass
  statement   Lemma 1 holds with twice the printed R and log(4Td / delta).
  reason      No violation was found at 22 points. A missing factor would not have been seen as T → ∞, as delta → 0 or as delta → 0.5, where the bound has slack; in d, in rho or in c_rho, whose domain has no open limit; in noise, on which a constant may depend. The constants' joint scale is 43.5, from which C could be tightened alone.
  tightest at d = 2, rho = 0.499376, matrix = non_normal, link = smooth(0.5), noise = spikes(0.01), c_rho = 1.18503, T = 848, delta = 0.215588, C = 50.0783, C_3 = 50.0783
  sides       0.1037 [0.06711, 0.1503] &lt;= 0.4312 (confirmed, 1,022 samples)
  ratio       0.241 [0.155, 0.349]
  constants   C = 0.234 [0.192, 0.286], C_3 = 43.5 [43.4, 43.6] (which hold together)
  growth      C or C_3 stays bounded as T → ∞, followed to T = 6530
  growth      C or C_3 stays bounded as delta → 0, followed to 1/delta = 1e+12
  growth      C or C_3 stays bounded as delta → 0.5, followed to 1/(0.5 - delta) = 1e+12
  repairs     lemma-1
  premise     Assumption 3
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     X_0 = 0
  premise     rho &lt;= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue
  explored    d: 1 to 6; rho: 0 to 1; matrix: alternating, random, diagonal, non_normal, rotation; link: leaky_relu(0.1), identity(), smooth(0.5), relu(), leaky_relu(0.5); noise: uniform(sigma=0.2), spikes(0.01), gaussian(), rademacher(sigma=3); c_rho: 1 to 4; T: 9 to 6527; delta: 1e-12 to 0.5
  points      4 beyond reach, 22 confirmed
  power       a violation of 68% at the tightest point would have been detected; probabilities down to 0.027 were resolvable
  work        41,688 samples, 554 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/self_normalised.py:133
  replay      lemmacheck replay report.json lemma-1/repaired</system-out>
    </testcase>
    <testcase name="theorem-3/long-run" classname="checks/sgd_rer.py" file="checks/sgd_rer.py" line="70">
      <system-out>theorem-3/long-run: pass (relaxed)
  statement   Averaged over the last half of the buffers, SGD-RER has a squared error of order d^2 / T and a decaying bias.
  reason      No violation was found at 28 points. A missing factor would have been seen as N → ∞ (to N = 10800). It would not have been seen as step → 0, where the bound has slack; in d or in stretch, whose domain has no open limit. The constants' joint scale is 1.11, from which c2 could be tightened alone.
  tightest at d = 3, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = short_gap, rho = 0, N = 10816, stretch = 1, C = 1.30149, c2 = 0.768352
  sides       0.001831 [0.001639, 0.002079] &lt;= 0.002166 (confirmed, 516 samples)
  ratio       0.845 [0.756, 0.96]
  constants   C = 1.11 [0.948, 1.31], c2 = 32.7 [32.6, 32.9] (which hold together)
  growth      C or 1/c2 stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C or 1/c2 stays bounded as N → ∞, followed to N = 10800
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, the gap has rho^u &lt;= 1/1000, and B is 1 to 4 gaps
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        Reconstructed: the theorem is stated in the main body. This is (93), the last line of its proof, with A_0 = 0 and half of the buffers as the burn-in t_0.
  note        The unnamed polynomial P is set to 0, which only lowers the bound.
  explored    d: 1 to 3; matrix: diagonal, random, non_normal, alternating, rotation; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 10816; stretch: 1 to 4
  points      28 confirmed
  power       a violation of 19% at the tightest point would have been detected
  work        227,775 samples, 597 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/sgd_rer.py:70
  replay      lemmacheck replay report.json theorem-3/long-run</system-out>
    </testcase>
    <testcase name="eq-103" classname="checks/small_ball.py" file="checks/small_ball.py" line="69">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">eq-103: fail (erratum)
  statement   By the Paley-Zygmund inequality a buffer has half the mean square with probability 1 / (8 (1 + tau_B)).
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = diagonal, link = relu(), noise = spikes(0.01), u = [-1], B = 1, C = 1e300
  sides       0.007812 [0.003207, 0.01554] &gt;= 0.125 (violated, 8,192 samples)
  ratio       16 [8.04, 39]
  erratum     At d = 1 and rho = 0 the logarithm makes tau_B vanish, and sparse noise then has a probability below 1/8 for any constant. With log(ed / (1 - rho)), as in the repair of Lemma 14, the step holds.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  explored    d: 1; rho: 0; matrix: diagonal; link: relu(); noise: spikes(0.01); u: entries from -1; B: 1
  points      1 violated
  work        8,192 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/small_ball.py:69
  replay      lemmacheck replay report.json eq-103</skipped>
    </testcase>
    <testcase name="eq-103/repaired" classname="checks/small_ball.py" file="checks/small_ball.py" line="85">
      <system-out>eq-103/repaired: pass
  statement   The Paley-Zygmund step holds with log(ed / (1 - rho)) in tau_B.
  reason      No violation was found at 29 points. A missing factor would not have been seen as rho → 1 or as B → ∞, where the bound has slack; in d, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 1, rho = 0, matrix = random, link = relu(), noise = spikes(0.01), u = [1], B = 1, C = 11.9179
  sides       0.01002 [0.009714, 0.01033] &gt;= 0.009676 (confirmed, 2,097,152 samples)
  ratio       0.966 [0.937, 0.997]
  constants   C = 11.4 [10.9, 12]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 2930
  growth      C stays bounded as B → ∞, followed to B = 34900
  repairs     eq-103
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  explored    d: 1 to 6; rho: 0 to 0.999659; matrix: random, diagonal, non_normal, alternating, rotation; link: relu(), identity(), leaky_relu(0.1), smooth(0.5), leaky_relu(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); u: entries from -1 to 1; B: 1 to 34914
  points      29 confirmed
  power       a violation of 8% at the tightest point would have been detected; probabilities down to 0.023 were resolvable
  work        3,051,308 samples, 1,028 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/small_ball.py:85
  replay      lemmacheck replay report.json eq-103/repaired</system-out>
    </testcase>
    <testcase name="lemma-15/sub-gaussian" classname="checks/small_ball.py" file="checks/small_ball.py" line="94">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">lemma-15/sub-gaussian: fail (erratum)
  statement   Lemma 15(1): along any x, a long enough buffer has half the mean square with probability at least 1/16.
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = diagonal, link = identity(), noise = spikes(0.01), u = [1], B = 1, C = 1e300
  sides       0.01025 [0.004789, 0.01882] &gt;= 0.0625 (violated, 8,192 samples)
  ratio       6.1 [3.32, 13.1]
  erratum     At d = 1 and rho = 0 the logarithm is 0 and allows B = 1, where noise that is nonzero once in 100 draws gives a probability of 0.01, below 1/16. With log(ed / (1 - rho)) the lemma holds.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     B &gt;= conditioning.least_buffer(d, rho, C)
  explored    d: 1; rho: 0; matrix: diagonal; link: identity(); noise: spikes(0.01); u: entries from 1; B: 1
  points      1 violated
  work        8,192 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/small_ball.py:94
  replay      lemmacheck replay report.json lemma-15/sub-gaussian</skipped>
    </testcase>
    <testcase name="lemma-15/sub-gaussian-repaired" classname="checks/small_ball.py" file="checks/small_ball.py" line="110">
      <system-out>lemma-15/sub-gaussian-repaired: pass
  statement   Lemma 15(1) holds once the minimum buffer has log(ed / (1 - rho)).
  reason      No violation was found at 15 points. A missing factor would not have been seen as rho → 1 or as B → ∞, where the bound has slack; in d, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 4, rho = 0.114057, matrix = alternating, link = smooth(0.5), noise = spikes(0.01), u = [0.118056, 0.659375, 0.118056, 0.733042], B = 104, C = 5.75043
  sides       0.7546 [0.7034, 0.8051] &gt;= 0.0625 (confirmed, 2,156 samples)
  ratio       0.0828 [0.0776, 0.0889]
  constants   C = 5 [4.98, 5.01]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 2930
  growth      C stays bounded as B → ∞, followed to B = 34900
  repairs     lemma-15/sub-gaussian
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     B &gt;= conditioning.least_buffer_repaired(d, rho, C)
  explored    d: 1 to 6; rho: 0 to 0.999659; matrix: diagonal, random, non_normal, rotation, alternating; link: identity(), relu(), leaky_relu(0.5), leaky_relu(0.1), smooth(0.5); noise: spikes(0.01), gaussian(), rademacher(sigma=3), uniform(sigma=0.2); u: entries from -1 to 1; B: 14 to 34914
  points      15 confirmed
  power       a violation of 31% at the tightest point would have been detected; probabilities down to 0.021 were resolvable
  work        203,565 samples, 1,092 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/small_ball.py:110
  replay      lemmacheck replay report.json lemma-15/sub-gaussian-repaired</system-out>
    </testcase>
    <testcase name="lemma-15/conditional" classname="checks/small_ball.py" file="checks/small_ball.py" line="129">
      <skipped type="fail (erratum)" message="No constant makes it hold at the witness.">lemma-15/conditional: fail (erratum)
  statement   Lemma 15(1), given any event whose complement has probability below 1/16: the probability stays above q_0.
  reason      No constant makes it hold at the witness.
  witness     d = 1, rho = 0, matrix = diagonal, link = relu(), noise = spikes(0.01), u = [-1], B = 1, C = 1e300, share = 0
  sides       0.01013 [0.004596, 0.01894] &gt;= 0.0625 [0.0597, 0.06268] (violated, 8,192 samples)
  ratio       6.17 [3.15, 13.7]
  erratum     An event of probability 1 gives the first part of the lemma, which fails at d = 1, rho = 0 and B = 1. The same repair, log(ed / (1 - rho)), applies here.
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     B &gt;= conditioning.least_buffer(d, rho, C)
  explored    d: 1; rho: 0; matrix: diagonal; link: relu(); noise: spikes(0.01); u: entries from -1; B: 1; share: 0
  points      1 violated
  work        8,192 samples, 1 evaluation
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/small_ball.py:129
  replay      lemmacheck replay report.json lemma-15/conditional</skipped>
    </testcase>
    <testcase name="lemma-15/conditional-repaired" classname="checks/small_ball.py" file="checks/small_ball.py" line="156">
      <system-out>lemma-15/conditional-repaired: pass
  statement   The conditional form of Lemma 15(1) holds once the minimum buffer has log(ed / (1 - rho)).
  reason      No violation was found at 17 points. A missing factor would not have been seen as rho → 1 or as B → ∞, where the bound has slack; in d or in share, whose domain has no open limit; in noise, on which a constant may depend; in u, which has no limit to sweep.
  tightest at d = 6, rho = 0.269429, matrix = rotation, link = leaky_relu(0.5), noise = uniform(sigma=0.2), u = [0.700535, 0.447261, 0.34401, 0.285557, 0.247149, 0.219635], B = 546, C = 6.91088, share = 0.0401199
  sides       1 [0.9743, 1.013] &gt;= 0.02348 [-0.01337, 0.04825] (confirmed, 1,076 samples)
  ratio       0.0235 [0, 0.0496]
  constants   C = 6.01 [5.99, 6.01]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 2930
  growth      C stays bounded as B → ∞, followed to B = 34900
  repairs     lemma-15/conditional
  premise     Assumption 3
  premise     Assumption 5
  premise     a stationary path
  premise     B &gt;= conditioning.least_buffer_repaired(d, rho, C)
  explored    d: 1 to 6; rho: 0 to 0.999659; matrix: diagonal, random, alternating, rotation; link: smooth(0.5), relu(), leaky_relu(0.5), leaky_relu(0.1), identity(); noise: spikes(0.01), rademacher(sigma=3), uniform(sigma=0.2), gaussian(); u: entries from -1 to 1; B: 14 to 34914; share: 0 to 0.5
  points      17 confirmed
  power       a violation of 40% at the tightest point would have been detected; probabilities down to 0.036 were resolvable
  work        439,358 samples, 1,213 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/small_ball.py:156
  replay      lemmacheck replay report.json lemma-15/conditional-repaired</system-out>
    </testcase>
    <testcase name="lemma-15/heavy-tailed" classname="checks/small_ball.py" file="checks/small_ball.py" line="186">
      <system-out>lemma-15/heavy-tailed: pass
  statement   Lemma 15(2): with only a fourth moment, a longer buffer has half the mean square with constant probability.
  reason      No violation was found at 28 points.
  tightest at d = 1, rho = 0, matrix = diagonal, link = identity(), noise = gaussian(), c_rho = 1, u = [-1], extra = 0
  sides       0.9111 [0.892, 0.928] &gt;= 0.0625 (confirmed, 4,939 samples)
  ratio       0.0686 [0.0673, 0.0701]
  slack       the threshold could be tightened by a factor of about 2.34
  premise     Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance
  premise     Assumption 6
  premise     a stationary path
  premise     B is `extra` more than the allowed minimum
  note        Gap in the proof: its constants give p_0 = 1/24 here. The claim checks the 1/16 of the first part.
  explored    d: 1 to 6; rho: 0 to 0.794678; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), relu(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), student_t(4.1), uniform(sigma=0.2), rademacher(sigma=3), spikes(0.01); c_rho: 1 to 2.19061; u: entries from -1 to 1; extra: 0 to 16384
  points      28 confirmed
  power       a violation of 18% at the tightest point would have been detected; probabilities down to 0.17 were resolvable
  work        741,070 samples, 314 evaluations
  guarantee   finite-sample: intervals valid at every sample size, within the run's error budget
  source      checks/small_ball.py:186
  replay      lemmacheck replay report.json lemma-15/heavy-tailed</system-out>
    </testcase>
    <testcase name="lemma-7/earlier-iterates" classname="checks/stability.py" file="checks/stability.py" line="86">
      <system-out>lemma-7/earlier-iterates: pass
  statement   Equations (36) and (37): resampling the noise of sample k changes no iterate before that sample's buffer.
  reason      No violation was found at 2,677 points.
  tightest at d = 1, rho = 0, matrix = diagonal, link = identity(), noise = gaussian(), N = 2, stretch = 1, step = 1e-6, k = 1
  sides       -2.88e-8 == -2.88e-8 (within tolerance, 21,865 samples, component 0)
  explored    d: 1 to 3; rho: 0.0, 0.6; matrix: diagonal, random, alternating, rotation, non_normal; link: identity(), leaky_relu(0.1), leaky_relu(0.5), smooth(0.5); noise: gaussian(), spikes(0.01), uniform(sigma=0.2), rademacher(sigma=3); N: 2 to 4; stretch: 1 to 4; step: 1e-06 to 1; k: 1 to 15
  points      2,677 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        443,097 samples, 2,677 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:86
  replay      lemmacheck replay report.json lemma-7/earlier-iterates</system-out>
    </testcase>
    <testcase name="lemma-7/shift-repaired" classname="checks/stability.py" file="checks/stability.py" line="114">
      <system-out>lemma-7/shift-repaired: pass
  statement   Equation (38): resampling one noise vector moves the iterates of later buffers by a multiple of gamma.
  reason      No violation was found at 30 points. A missing factor would have been seen as step → 0 (to 1/step = 1e+100) and as kick → ∞ (to kick = 1e+150). It would not have been seen as rho → 1, where the bound has slack; in d, in B, in starts, in fresh, in j, in first or in second, whose domain has no open limit.
  tightest at d = 1, B = 1, j = 0, rho = 0, matrix = diagonal, link = identity(), sigma = 1, step = 1e-12, starts = [[-1], [0.997652]], first = [[1]], second = [[1]], fresh = [-1], kick = 1, covered = True, C = 0.0300561
  sides       3.536e-13 &lt;= 3.536e-13 (confirmed, component 0)
  ratio       1
  constants   C = 0.0301 [0.03, 0.0301]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1e+12
  growth      C stays bounded as step → 0, followed to 1/step = 1e+100
  growth      C stays bounded as kick → ∞, followed to kick = 1e+150
  repairs     lemma-7/shift
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D, and D for the resampled covariates too
  note        With a_0 = 0, and with the term in its distance to a* that Remark 3 suppresses, which matters as rho -&gt; 1.
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal, random, alternating, rotation, non_normal; link: identity(), smooth(0.5); sigma: 1.0, 5.0, 0.05; step: 1e-100 to 1; starts: entries from -1 to 1; first: entries from -0.966042 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1; kick: 1 to 1e+150
  points      28 confirmed, 2 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,142 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/stability.py:114
  replay      lemmacheck replay report.json lemma-7/shift-repaired</system-out>
    </testcase>
    <testcase name="lemma-7/shift" classname="checks/stability.py" file="checks/stability.py" line="114">
      <skipped type="fail (erratum)" message="No constant exists: C grows like kick as kick → ∞, followed to kick = 1e+150.">lemma-7/shift: fail (erratum)
  statement   Equation (38): resampling one noise vector moves the iterates of later buffers by a multiple of gamma.
  reason      No constant exists: C grows like kick as kick → ∞, followed to kick = 1e+150.
  witness     d = 2, B = 2, j = 1, rho = 1.4301326280546415e-07, matrix = diagonal, link = identity(), sigma = 0.05, step = 0.9420028455484154, starts = [[0.10818558988060722, -0.40827505087115745], [0.5322568929673075, -0.6976216010990204]], first = [[0.5400296167250982, 0.19768415298591724], [-0.514772130853089, 0.6546787197793984]], second = [[0.5344911795472629, 0.4326349731211161], [0.848255330070715, -0.7683749498897194]], fresh = [-0.003565971677190335, 0.000877223193698342], kick = 9.999999999999882e+149, covered = False, C = 0.0014663815044101453
  sides       9.831e144 &lt;= 0.0398 (violated, component 1)
  remark      not certified, since ValueError: sigma must be a number in [0, inf), not Exact(1/20)
  ratio       2.47e146
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 1.12e+11
  growth      C stays bounded as step → 0, followed to 1/step = 1e+100
  growth      C grows like kick as kick → ∞, followed to kick = 1e+150
  erratum     The event bounds the resampled noise in the row under study, but not the covariates that it changes. A large resampled noise in another row moves the later iterates by any amount.
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D
  note        With a_0 = 0, and with the term in its distance to a* that Remark 3 suppresses, which matters as rho -&gt; 1.
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal; link: identity(); sigma: 0.05; step: 1e-100 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1; kick: 1 to 1e+150
  points      1 violated
  work        1,416 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/stability.py:114
  replay      lemmacheck replay report.json lemma-7/shift</skipped>
    </testcase>
    <testcase name="eq-139/repaired" classname="checks/stability.py" file="checks/stability.py" line="148">
      <system-out>eq-139/repaired: pass
  statement   Each sample that the resampling changes adds a multiple of gamma to the shift, and later samples add nothing.
  reason      No violation was found at 3,296 points.
  tightest at d = 1, B = 1, j = 0, rho = 0.22475, matrix = diagonal, link = identity(), sigma = 0.05, step = 1, starts = [[1], [-0.816251]], first = [[-1]], second = [[-0.000858981]], fresh = [1], kick = 6.40302e11, covered = True, distance = 0.562522
  sides       0.3113 &lt;= 0.3113 (within tolerance, component 0)
  ratio       1
  repairs     eq-139
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D, and D for the resampled covariates too
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), smooth(0.5); sigma: 1.0, 5.0, 0.05; step: 1e-12 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1; kick: 1 to 1e+12; distance: 0 to 2
  points      3,282 confirmed, 14 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        3,296 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:148
  replay      lemmacheck replay report.json eq-139/repaired</system-out>
    </testcase>
    <testcase name="eq-139" classname="checks/stability.py" file="checks/stability.py" line="148">
      <skipped type="fail (erratum)" message="It is violated at the witness.">eq-139: fail (erratum)
  statement   Each sample that the resampling changes adds a multiple of gamma to the shift, and later samples add nothing.
  reason      It is violated at the witness.
  witness     d = 2, B = 3, j = 1, rho = 0, matrix = random, link = smooth(0.5), sigma = 5, step = 0.7422430830351252, starts = [[0.017985967205692614, 0], [0.05812404930651543, 0]], first = [[0, 0.8], [0, 0.8], [0, 0.8]], second = [[-0.9348324507396264, 0.8162281840743737], [-0.9348324507396264, 0.8162281840743737], [-0.9348324507396264, 0.8162281840743737]], fresh = [0, -1], kick = 17760192567.4503, covered = False, distance = 1.8579225448561127
  sides       1.478e18 &lt;= 0.2219 (violated, component 1)
  remark      not certified, since ValueError: sigma must be a number in [0, inf), not Exact(5)
  ratio       6.66e18
  simplest    d = 2, B = 2, j = 1, rho = 0, matrix = diagonal, link = identity(), sigma = 1, step = 1, starts = [[0, 0], [0, 0]], first = [[0, 0], [0, 0]], second = [[0, 0], [0, 0]], fresh = [0, -1], kick = 20000000000, covered = False, distance = 1
  its sides   6.629e18 &lt;= 0.3583 (violated, component 0)
  erratum     The event bounds the resampled noise in the row under study, but not the covariates that it changes. One step on a large resampled covariate moves the iterate past the bound.
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), smooth(0.5); sigma: 1.0, 5.0, 0.05; step: 1e-12 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1; kick: 1 to 1e+12; distance: 0 to 2
  points      212 confirmed, 2 violated, 3 within tolerance
  work        258 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:148
  replay      lemmacheck replay report.json eq-139</skipped>
    </testcase>
    <testcase name="lemma-8/repaired" classname="checks/stability.py" file="checks/stability.py" line="175">
      <system-out>lemma-8/repaired: pass
  statement   Resampling one noise vector moves the product H over the later samples by a multiple of gamma^2. In the other rows, the resampled noise is measured in units of 1 / step: the size at which it moves an iterate.
  reason      No violation was found at 30 points. A missing factor would have been seen as rho → 1 (to 1/(1 - rho) = 116000) and as step → 0 (to 1/step = 116000). It would not have been seen in d, in B, in starts, in fresh, in j, in first or in second, whose domain has no open limit.
  tightest at d = 1, B = 1, j = 0, rho = 0.0267337, matrix = diagonal, link = smooth(0.5), sigma = 5, step = 0.00718488, starts = [[1], [1]], first = [[1]], second = [[0]], fresh = [-1], covered = True, C = 0.00504116
  sides       1.551e-5 &lt;= 1.551e-5 (within tolerance)
  ratio       1
  constants   C = 0.00504 [0.00504, 0.00505]
  growth      C stays bounded as rho → 1, followed to 1/(1 - rho) = 116000
  growth      C stays bounded as step → 0, followed to 1/step = 116000
  repairs     lemma-8
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D, and D for the resampled covariates too
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal, alternating, non_normal, random, rotation; link: smooth(0.5), identity(); sigma: 5.0, 1.0, 0.05; step: 1e-12 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1
  points      11 confirmed, 19 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,484 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/stability.py:175
  replay      lemmacheck replay report.json lemma-8/repaired</system-out>
    </testcase>
    <testcase name="lemma-8" classname="checks/stability.py" file="checks/stability.py" line="175">
      <skipped type="fail (erratum)" message="No constant exists: C grows like 1/step as step → 0, followed to 1/step = 1.95e+09.">lemma-8: fail (erratum)
  statement   Resampling one noise vector moves the product H over the later samples by a multiple of gamma^2. In the other rows, the resampled noise is measured in units of 1 / step: the size at which it moves an iterate.
  reason      No constant exists: C grows like 1/step as step → 0, followed to 1/step = 1.95e+09.
  witness     d = 2, B = 2, j = 1, rho = 0.10567816510712606, matrix = rotation, link = smooth(0.5), sigma = 0.05, step = 5.120583047038164e-10, starts = [[0.999299648122411, -0.9986412003801891], [-0.9989328988402263, 0.9999987988033029]], first = [[0.9981963407331801, 0.999391681024915], [0.9942701647263656, 0.9922909339558049]], second = [[-0.9999999318010669, 0.9913088678698821], [-0.9969190725925617, -0.9971812982477654]], fresh = [0.6873293575777499, -0.949365070708475], covered = False, C = 0.0004683912505990135
  sides       2.841e-11 &lt;= 3.861e-22 (violated)
  remark      not certified, since ValueError: sigma must be a number in [0, inf), not Exact(1/20)
  ratio       7.36e10
  growth      C grows like 1/step as step → 0, followed to 1/step = 1.95e+09
  erratum     Like Lemma 7, it is stated on an event that does not bound the resampled covariates. A resampled noise of order 1 / gamma in another row changes the later slopes by a fixed amount, and so the product by order gamma, not gamma^2.
  premise     Assumptions 1, 2, 3 and 5
  premise     R, beta and gamma as in Section C.4, with T = 2 B; the statement does not involve the gap
  premise     the events E and D
  explored    B: 2 to 3; j: 0 to 2; rho: 0.1 to 0.9; sigma: 0.05; step: 1e-12 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1
  points      1 violated
  work        1,547 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/stability.py:175
  replay      lemmacheck replay report.json lemma-8</skipped>
    </testcase>
    <testcase name="eq-153" classname="checks/stability.py" file="checks/stability.py" line="206">
      <system-out>eq-153: pass
  statement   Resampling one noise vector moves the product H over its own buffer by at most 4 gamma R B.
  reason      No violation was found at 1,025 points.
  tightest at d = 2, B = 2, j = 1, rho = 0.201731, matrix = non_normal, link = identity(), sigma = 5, step = 0.253331, starts = [[-0.0154827, 0], [-0.0176875, 0]], first = [[-0.79171, 0], [0.388697, 0]], second = [[0.0554393, 0], [-0.0200722, 0]], fresh = [-0.955355, 0.955355], kick = 8.13639e7, covered = True, distance = 1.52917
  sides       0.5067 &lt;= 2.027 (confirmed)
  ratio       0.25
  premise     Assumption 1
  premise     gamma R &lt;= 1
  premise     the event D, for the resampled covariates too
  explored    d: 1 to 2; B: 1 to 3; j: 0 to 2; rho: 0 to 1; matrix: diagonal, random, non_normal, alternating, rotation; link: identity(), smooth(0.5); sigma: 1.0, 5.0, 0.05; step: 1e-12 to 1; starts: entries from -1 to 1; first: entries from -1 to 1; second: entries from -1 to 1; fresh: entries from -1 to 1; kick: 1 to 1e+12; distance: 0 to 2
  points      1,025 confirmed
  power       a violation of 2e-7% at the tightest point would have been detected
  work        1,025 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:206
  replay      lemmacheck replay report.json eq-153</system-out>
    </testcase>
    <testcase name="eq-41" classname="checks/stability.py" file="checks/stability.py" line="234">
      <system-out>eq-41: pass
  statement   Two products of contractions differ by at most the sum of the differences between their factors.
  reason      No violation was found at 9,919 points.
  tightest at k = 1, first = [[-0.509976, -0.183123, -0.00638751, 0.0108682]], second = [[0.593275, 0.17399, -0.0124347, -0.0109042]]
  sides       1.16 &lt;= 1.16 (within tolerance)
  ratio       1
  premise     every factor has norm at most 1
  explored    k: 1 to 3; first: entries from -1 to 1; second: entries from -1 to 1
  points      9,032 confirmed, 887 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        9,919 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:234
  replay      lemmacheck replay report.json eq-41</system-out>
    </testcase>
    <testcase name="eq-44" classname="checks/stability.py" file="checks/stability.py" line="250">
      <system-out>eq-44: pass
  statement   The mean-value slopes of two iterates differ by at most half the curvature times their inputs' distance.
  reason      No violation was found at 12,586 points.
  tightest at d = 1, zeta = 1e-12, a = [0.919991], other = [0.920348], truth = [0.920139], X = [-0.715618]
  sides       9.815e-5 &lt;= 9.815e-5 (within tolerance)
  ratio       1
  premise     Assumption 2
  explored    d: 1 to 3; zeta: 1e-12 to 1; a: entries from -2 to 2; other: entries from -2 to 2; truth: entries from -1 to 1; X: entries from -4 to 4
  points      12,089 confirmed, 497 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        12,586 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/stability.py:250
  replay      lemmacheck replay report.json eq-44</system-out>
    </testcase>
    <testcase name="claim-1" classname="checks/variance.py" file="checks/variance.py" line="32">
      <system-out>claim-1: pass
  statement   On the event D the diagonal terms sum to about gamma d beta / zeta on average, however long the run.
  reason      No violation was found at 27 points.
  tightest at d = 1, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = section_c4, rho = 0, N = 4, stretch = 1
  sides       4.729e-8 [4.729e-8, 4.73e-8] &lt;= 0.003744 (confirmed, 178,135 samples)
  ratio       1.26e-5 [1.26e-5, 1.27e-5]
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        Possible scan error: (30) is barely legible, and is read from its proof and from (58).
  explored    d: 1 to 3; matrix: diagonal, random, rotation, non_normal, alternating; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-06 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2
  points      27 confirmed
  power       a violation of 4.3e-7% at the tightest point would have been detected
  work        417,887 samples, 233 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/variance.py:32
  replay      lemmacheck replay report.json claim-1</system-out>
    </testcase>
    <testcase name="claim-1/long-run" classname="checks/variance.py" file="checks/variance.py" line="32">
      <system-out>claim-1/long-run: pass (relaxed)
  statement   On the event D the diagonal terms sum to about gamma d beta / zeta on average, however long the run.
  reason      No violation was found at 27 points.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 0.455477, tuning = snug, rho = 0, N = 475, stretch = 4
  sides       0.01444 [0.01438, 0.01444] &lt;= 0.01444 (confirmed, 4,088 samples)
  ratio       1 [0.996, 1]
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        Possible scan error: (30) is barely legible, and is read from its proof and from (58).
  explored    d: 1 to 3; matrix: diagonal, random, rotation, alternating, non_normal; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-06 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 1026; stretch: 1 to 4
  points      27 confirmed
  power       a violation of 1.1% at the tightest point would have been detected
  work        961,590 samples, 603 evaluations
  guarantee   asymptotic: depends on an approximation, and is outside the run's error budget
  source      checks/variance.py:32
  replay      lemmacheck replay report.json claim-1/long-run</system-out>
    </testcase>
    <testcase name="eq-61/root" classname="checks/variance.py" file="checks/variance.py" line="48">
      <system-out>eq-61/root: pass
  statement   A positive x with x^2 &lt;= c_1 + c_2 x is at most the positive root of that quadratic.
  reason      No violation was found at 5,816 points.
  tightest at x = 1e12, c1 = 1e-12, c2 = 1e12
  sides       1e24 &lt;= 1e24 (within tolerance)
  ratio       1
  premise     x * x &lt;= c1 + c2 * x
  explored    x: 1e-1024 to 1e+1024; c1: 1e-1024 to 1e+1024; c2: 1e-1024 to 1e+1024
  points      5,396 confirmed, 420 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        9,444 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/variance.py:48
  replay      lemmacheck replay report.json eq-61/root</system-out>
    </testcase>
    <testcase name="eq-61/simplified" classname="checks/variance.py" file="checks/variance.py" line="61">
      <system-out>eq-61/simplified: pass
  statement   The square of that root is at most c_2^2 + 2 c_1.
  reason      No violation was found at 7,023 points.
  tightest at c1 = 1e-12, c2 = 1e12
  sides       1e24 &lt;= 1e24 (within tolerance)
  ratio       1
  explored    c1: 1e-1024 to 1e+1024; c2: 1e-1024 to 1e+1024
  points      3,346 confirmed, 3,677 within tolerance
  power       a violation of 2e-7% at the tightest point would have been detected
  work        7,114 evaluations
  guarantee   numeric: floating point; a violation must exceed the rounding noise
  source      checks/variance.py:61
  replay      lemmacheck replay report.json eq-61/simplified</system-out>
    </testcase>
    <testcase name="proposition-1" classname="checks/variance.py" file="checks/variance.py" line="86">
      <system-out>proposition-1: pass
  statement   On the event D, the last iterate's variance is twice the diagonal bound, plus terms of higher order in gamma.
  reason      No violation was found at 25 points. A missing factor would not have been seen as step → 0, where the bound has slack; in d, in N or in stretch, whose domain has no open limit.
  tightest at d = 1, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), step = 1e-6, tuning = section_c4, rho = 0, N = 2, stretch = 1, C = 0.001
  sides       3.516e-20 [2.867e-20, 4.464e-20] &lt;= 7.652e-9 (confirmed, 1,383 samples)
  ratio       4.59e-12 [3.74e-12, 5.84e-12]
  constants   C = 0
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        The supremum is checked at the last buffer, for every number of buffers. On these systems the first term alone suffices, so the constant is not needed.
  explored    d: 1 to 3; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2
  points      25 confirmed
  power       a violation of 1e-7% at the tightest point would have been detected
  work        40,118 samples, 207 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:86
  replay      lemmacheck replay report.json proposition-1</system-out>
    </testcase>
    <testcase name="proposition-1/long-run" classname="checks/variance.py" file="checks/variance.py" line="86">
      <system-out>proposition-1/long-run: pass (relaxed)
  statement   On the event D, the last iterate's variance is twice the diagonal bound, plus terms of higher order in gamma.
  reason      No violation was found at 26 points. A missing factor would not have been seen as step → 0 or as N → ∞, where the bound has slack; in d or in stretch, whose domain has no open limit.
  tightest at d = 1, matrix = diagonal, link = identity(), noise = rademacher(sigma=3), step = 1e-6, tuning = snug, rho = 0, N = 2, stretch = 1, C = 0.001
  sides       1.27e-13 [1.142e-13, 1.374e-13] &lt;= 2.5e-7 (confirmed, 3,113 samples)
  ratio       5.08e-7 [4.57e-7, 5.5e-7]
  constants   C = 0
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C stays bounded as N → ∞, followed to N = 3410
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        The supremum is checked at the last buffer, for every number of buffers. On these systems the first term alone suffices, so the constant is not needed.
  explored    d: 1 to 3; matrix: diagonal, random, alternating, non_normal, rotation; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 3408; stretch: 1 to 4
  points      26 confirmed
  power       a violation of 1.1e-5% at the tightest point would have been detected
  work        95,613 samples, 431 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:86
  replay      lemmacheck replay report.json proposition-1/long-run</system-out>
    </testcase>
    <testcase name="claim-5" classname="checks/variance.py" file="checks/variance.py" line="116">
      <system-out>claim-5: pass
  statement   A variance term's covariances with its images under later buffers sum to its variance over the contraction rate. The term is that after t_1 buffers, which are the fraction `elapsed` of them all.
  reason      No violation was found at 24 points. A missing factor would not have been seen as step → 0, where the bound has slack; in d, in N, in stretch or in elapsed, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = section_c4, rho = 0, N = 3, stretch = 1, elapsed = 0, C = 0.000395527
  sides       2.882e-8 [2.581e-8, 3.259e-8] &lt;= 3.083e-8 [2.764e-8, 3.484e-8] (beyond reach, 3,703 samples, about 26000 samples would decide it)
  remark      the bound is smaller than the noise of the average; reduce the variance of the samples
  ratio       0.935 [0.741, 1.18]
  constants   C = 0.000369 [0.000345, 0.000396]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        Possible scan error: the proof bounds the probability of D where it needs that of its complement.
  note        Possible scan error: zeta is illegible in (80), and is taken from (84).
  explored    d: 1 to 3; matrix: rotation, alternating, random, diagonal, non_normal; link: identity(), smooth(0.5); noise: uniform(sigma=0.2), gaussian(), rademacher(sigma=3), spikes(0.25); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2; elapsed: 0 to 0.9
  points      3 beyond reach, 24 confirmed
  power       a violation of 59% at the tightest point would have been detected
  work        64,797 samples, 285 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:116
  replay      lemmacheck replay report.json claim-5</system-out>
    </testcase>
    <testcase name="claim-5/long-run" classname="checks/variance.py" file="checks/variance.py" line="116">
      <system-out>claim-5/long-run: pass (relaxed)
  statement   A variance term's covariances with its images under later buffers sum to its variance over the contraction rate. The term is that after t_1 buffers, which are the fraction `elapsed` of them all.
  reason      No violation was found at 28 points. A missing factor would have been seen as N → ∞ (to N = 511). It would not have been seen as step → 0, where the bound has slack; in d, in stretch or in elapsed, whose domain has no open limit.
  tightest at d = 3, matrix = alternating, link = identity(), noise = rademacher(sigma=3), step = 0.831004, tuning = snug, rho = 0, N = 511, stretch = 4, elapsed = 0, C = 0.749625
  sides       0.04977 [0.0421, 0.05917] &lt;= 0.07784 [0.06601, inf] (confirmed, 517 samples)
  ratio       0.639 [0, 0.897]
  constants   C = 0.478 [0.303, 0.75]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C stays bounded as N → ∞, followed to N = 511
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        Possible scan error: the proof bounds the probability of D where it needs that of its complement.
  note        Possible scan error: zeta is illegible in (80), and is taken from (84).
  explored    d: 1 to 3; matrix: alternating, diagonal, random, rotation, non_normal; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 549; stretch: 1 to 4; elapsed: 0 to 0.9
  points      28 confirmed
  work        986,576 samples, 582 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:116
  replay      lemmacheck replay report.json claim-5/long-run</system-out>
    </testcase>
    <testcase name="theorem-6" classname="checks/variance.py" file="checks/variance.py" line="148">
      <system-out>theorem-6: pass
  statement   On the event D, the variance of the tail average falls like one over the number of samples averaged. The burn-in t_0 is the fraction `skipped` of the buffers.
  reason      No violation was found at 28 points. A missing factor would not have been seen as step → 0, where the bound has slack; in d, in N, in stretch or in skipped, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = section_c4, rho = 0, N = 4, stretch = 1, skipped = 0.0393253, C = 4.32701e-9
  sides       2.158e-8 [2.006e-8, 2.312e-8] &lt;= 2.325e-8 (confirmed, 11,134 samples)
  ratio       0.928 [0.863, 0.995]
  constants   C = 4.14e-9 [3.98e-9, 4.33e-9]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  premise     Assumptions 1, 2, 3 and 5
  premise     all of Section C.4, with alpha = 10
  premise     at most 4 buffers, so the constants are far below those that a long run requires
  note        The unnamed polynomial P is set to 0, which only lowers the bound. The premise that gamma is at least of order 1 / T names no constant, and is not imposed.
  explored    d: 1 to 3; matrix: random, diagonal, alternating, rotation, non_normal; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), gaussian(), uniform(sigma=0.2); step: 1e-12 to 1; rho: 0.0, 0.1, 0.001; N: 2 to 4; stretch: 1 to 2; skipped: 0 to 0.9
  points      27 confirmed, 1 within tolerance
  power       a violation of 15% at the tightest point would have been detected
  work        65,046 samples, 275 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:148
  replay      lemmacheck replay report.json theorem-6</system-out>
    </testcase>
    <testcase name="theorem-6/long-run" classname="checks/variance.py" file="checks/variance.py" line="148">
      <system-out>theorem-6/long-run: pass (relaxed)
  statement   On the event D, the variance of the tail average falls like one over the number of samples averaged. The burn-in t_0 is the fraction `skipped` of the buffers.
  reason      No violation was found at 27 points. A missing factor would have been seen as N → ∞ (to N = 3410). It would not have been seen as step → 0, where the bound has slack; in d, in stretch or in skipped, whose domain has no open limit.
  tightest at d = 1, matrix = random, link = identity(), noise = rademacher(sigma=3), step = 1, tuning = snug, rho = 0, N = 251, stretch = 1, skipped = 0, C = 1.0843
  sides       0.004005 [0.003346, 0.00486] &lt;= 0.00432 (beyond reach, 1,802 samples, about 8200 samples would decide it)
  remark      the bound is smaller than the noise of the average; reduce the variance of the samples
  ratio       0.927 [0.774, 1.13]
  constants   C = 0.967 [0.873, 1.09]
  growth      C stays bounded as step → 0, followed to 1/step = 1e+12
  growth      C stays bounded as N → ∞, followed to N = 3410
  relaxes     items 2, 3, 5 and 6 of Section C.4: R and beta are no larger than the noise requires, and B and the gap are free
  premise     Assumptions 1, 2, 3 and 5
  premise     gamma B R &lt;= zeta / (4 (1 + zeta))
  note        The unnamed polynomial P is set to 0, which only lowers the bound. The premise that gamma is at least of order 1 / T names no constant, and is not imposed.
  explored    d: 1 to 3; matrix: random, diagonal, non_normal, alternating, rotation; link: identity(), smooth(0.5); noise: rademacher(sigma=3), spikes(0.25), uniform(sigma=0.2), gaussian(); step: 1e-12 to 1; rho: 0.0, 0.6, 0.3; N: 2 to 3408; stretch: 1 to 4; skipped: 0 to 0.9
  points      2 beyond reach, 26 confirmed, 1 within tolerance
  power       a violation of 34% at the tightest point would have been detected
  work        107,232 samples, 414 evaluations
  guarantee   trend: inferred from the growth of the minimum constant, and is outside the run's error budget
  source      checks/variance.py:148
  replay      lemmacheck replay report.json theorem-6/long-run</system-out>
    </testcase>
  </testsuite>
</testsuites>
