#pragma once

// Weft as a TLM-2.0 interconnect: see docs/integration.md. These headers need only C++17 and SystemC.

#include <weft/analysis/channel_loads.hpp>
#include <weft/analysis/deadlock.hpp>
#include <weft/config/network_spec.hpp>
#include <weft/core/error.hpp>
#include <weft/fabric/collective_network.hpp>
#include <weft/fabric/network.hpp>
#include <weft/routing/routings.hpp>
#include <weft/routing/wiring.hpp>
#include <weft/tlm/flows.hpp>
#include <weft/tlm/interfaces.hpp>
#include <weft/tlm/message_port.hpp>
#include <weft/topology/graph_file.hpp>
#include <weft/topology/topologies.hpp>
#include <weft/waveform/fabric_probe.hpp>
#include <weft/waveform/hop_log.hpp>
